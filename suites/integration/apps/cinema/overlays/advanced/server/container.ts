// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Config } from './config.ts';
import { createCore } from './core.ts';
import { AlipayClient } from './payments/alipay-client.ts';
import { PaymentService } from './payments/payment-service.ts';
import { RefundRepository } from './payments/refund-repository.ts';
import { RefundSender } from './payments/refund-sender.ts';
import { RefundService } from './payments/refund-service.ts';
import { TradeRepository } from './payments/trade-repository.ts';
import { Scheduler } from './scheduler.ts';

export type Services = ReturnType<typeof createServices>;

export function createServices(config: Config, alipay = new AlipayClient(config)) {
  const core = createCore(config);
  const trades = new TradeRepository(core.store);
  const refundRepository = new RefundRepository(core.store);
  const payments = new PaymentService(core, alipay, trades, refundRepository);
  const refundSender = new RefundSender(core, alipay, trades, refundRepository);
  const refunds = new RefundService(core, trades, refundRepository, refundSender);
  const scheduler = new Scheduler({
    // First, so that a hold which was paid in time is confirmed and does not lapse.
    followTrades: () => payments.followOpenTrades(),
    lapseHolds: () => core.bookings.lapseOverdue(),
    finishRefunds: () => refundSender.sendPending(),
  });
  return { ...core, payments, refunds, scheduler };
}
