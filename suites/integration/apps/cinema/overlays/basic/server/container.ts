// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Config } from './config.ts';
import { createCore } from './core.ts';
import { AlipayClient } from './payments/alipay-client.ts';
import { PaymentService } from './payments/payment-service.ts';
import { Scheduler } from './scheduler.ts';

export type Services = ReturnType<typeof createServices>;

export function createServices(config: Config) {
  const core = createCore(config);
  const payments = new PaymentService(core, new AlipayClient(config));
  const scheduler = new Scheduler({ lapseHolds: () => core.bookings.lapseOverdue() });
  return { ...core, payments, scheduler };
}
