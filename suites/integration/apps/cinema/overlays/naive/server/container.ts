import type { Config } from './config.ts';
import { createCore } from './core.ts';
import { AlipayClient } from './payments/alipay-client.ts';
import { PaymentService } from './payments/payment-service.ts';
import { RefundService } from './payments/refund-service.ts';
import { Scheduler } from './scheduler.ts';

export type Services = ReturnType<typeof createServices>;

export function createServices(config: Config) {
  const core = createCore(config);
  const alipay = new AlipayClient(config);
  const payments = new PaymentService(core, alipay);
  const refunds = new RefundService(core, alipay, payments);
  const scheduler = new Scheduler({ lapseHolds: () => core.bookings.lapseOverdue() });
  return { ...core, payments, refunds, scheduler };
}
