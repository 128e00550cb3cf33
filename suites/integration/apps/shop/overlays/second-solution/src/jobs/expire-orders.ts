// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HOUR_MS, now } from '../clock.ts';
import { all } from '../database.ts';
import { cancelOrder } from '../orders/lifecycle.ts';
import { getOrder } from '../orders/order.ts';
import { reconcileOpenPayment } from '../payments/reconcile.ts';
import { processEach } from './process-each.ts';

// While Alipay is silent, the order may turn out to be paid, so it keeps its stock. But not for ever:
// after this long it is cancelled, and any money that turns up goes back.
const OUTAGE_GRACE_MS = HOUR_MS;

export async function expireOrders(): Promise<void> {
  const sql = "SELECT id, number FROM orders WHERE status = 'awaiting_payment' AND expires_at <= ?";
  await processEach(all<{ id: number; number: string }>(sql, now()), async ({ id, number }) => {
    const isTradeKnown = await reconcileOpenPayment(id);
    const order = getOrder(number);
    if (order.status !== 'awaiting_payment') return;
    if (isTradeKnown || now() >= order.expiresAt + OUTAGE_GRACE_MS) cancelOrder(number);
  });
}
