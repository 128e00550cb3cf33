import type { Config } from './config.ts';
import { createCore } from './core.ts';
import { Scheduler } from './scheduler.ts';

export type Services = ReturnType<typeof createServices>;

export function createServices(config: Config) {
  const core = createCore(config);
  const scheduler = new Scheduler({ lapseHolds: () => core.bookings.lapseOverdue() });
  return { ...core, scheduler };
}
