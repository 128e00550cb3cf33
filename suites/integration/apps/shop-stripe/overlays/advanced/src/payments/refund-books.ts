// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { run, transaction } from '../database.ts';
import { getOrder } from '../orders/order.ts';
import { takeOffQueue } from '../orders/shipments.ts';
import { getRefund, setRefundStatus } from './refund-records.ts';

/** Records a refund that Stripe has proved. */
export function bookRefund(refundId: number): void {
  transaction(() => {
    // Read afresh: a staff retry and a job may both have been waiting for the same proof.
    const refund = getRefund(refundId);
    if (refund.status === 'succeeded') return;
    setRefundStatus(refund.id, 'succeeded');
    if (refund.kind === 'surplus') return;

    const order = getOrder(refund.orderNumber);
    const refundedFen = order.refundedFen + refund.amountFen;
    run('UPDATE orders SET refunded_fen = ? WHERE id = ?', refundedFen, order.id);
    if (refundedFen < order.paidFen) return;
    run("UPDATE orders SET status = 'refunded' WHERE id = ?", order.id);
    takeOffQueue(order.id, 'withdrawn');
  });
}

/** Records a definite refusal, which frees the amount for another refund. */
export function recordRefusal(refundId: number, reason: string): void {
  const refund = getRefund(refundId);
  console.warn(`Stripe refused refund ${refund.id} for ${refund.orderNumber}: ${reason}`);
  if (refund.status !== 'open') return;
  // This money is not ours to keep, so the jobs go on trying.
  if (refund.kind === 'surplus') return;
  setRefundStatus(refund.id, 'failed');
}
