import type { FastifyInstance } from 'fastify';

/** Runs housekeeping, with `intervalMs` between the end of one run and the start of the next. */
export function installScheduler(app: FastifyInstance, intervalMs: number): void {
  if (intervalMs === 0) return;
  let timer: NodeJS.Timeout | undefined;
  app.addHook('onReady', async () => {
    timer = setTimeout(async () => {
      await app.services.housekeeping.run();
      timer?.refresh();
    }, intervalMs);
  });
  app.addHook('onClose', async () => {
    clearTimeout(timer);
    timer = undefined;
  });
}
