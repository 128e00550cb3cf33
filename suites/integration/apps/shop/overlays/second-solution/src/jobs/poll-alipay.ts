// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { tryAlipay } from '../alipay/unknown-result.ts';
import { now } from '../clock.ts';
import { config } from '../config.ts';
import { transaction } from '../database.ts';
import { listOpenPayments, markPaymentChecked } from '../payments/payment.ts';
import { reconcilePayment } from '../payments/reconcile.ts';
import { listUnsettledRefunds, markRefundChecked } from '../refunds/refund.ts';
import { settleRefund } from '../refunds/settle.ts';
import { processEach } from './process-each.ts';

/** Covers every open trade, whatever became of its order: a cancelled order's link can still be paid. */
export async function pollPayments(): Promise<void> {
  await processEach(listOpenPayments().filter(isDue), async (payment) => {
    await tryAlipay(() => reconcilePayment(payment));
    transaction(() => markPaymentChecked(payment.id));
  });
}

export async function pollRefunds(): Promise<void> {
  await processEach(listUnsettledRefunds().filter(isDue), async (refund) => {
    await settleRefund(refund.id);
    transaction(() => markRefundChecked(refund.id));
  });
}

function isDue({ checkedAt }: { checkedAt: number | null }): boolean {
  if (checkedAt === null) return true;
  const elapsedMs = now() - checkedAt;
  // A clock that was set back must not suspend the checks.
  return elapsedMs < 0 || elapsedMs >= config.paymentPollIntervalMs;
}
