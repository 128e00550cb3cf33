// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { first, run, transaction } from '../database.ts';
import { recordRefundedTotal } from '../orders/lifecycle.ts';
import { getPayment, type Payment } from '../payments/payment.ts';
import { createRefund, type Refund } from './refund.ts';

/** What has gone back, together with what is reserved for refunds under way. */
export function committedFen(payment: Payment): number {
  const listedFen = sumOfRefunds(payment.id, 'made') + sumOfRefunds(payment.id, 'pending');
  return Math.max(payment.refundedFen, listedFen);
}

export function refundableFen(payment: Payment): number {
  return payment.paidFen - committedFen(payment);
}

/** Call this only with Alipay's verified word. That outranks an earlier refusal. */
export function recordRefundMade(refund: Refund): void {
  transaction(() => {
    const sql = "UPDATE refunds SET status = 'made', amount_fen = ?, refusal_code = NULL WHERE id = ?";
    run(sql, refund.amountFen, refund.id);
    updateBooks(refund.paymentId, 0);
  });
}

/**
 * Alipay's running total and our own list can each be behind, but neither can be ahead.
 * Taking the larger, rather than adding, is what stops a refund from being counted twice.
 */
export function updateBooks(paymentId: number, reportedTotalFen: number): void {
  const payment = getPayment(paymentId);
  const refundedFen = Math.max(reportedTotalFen, sumOfRefunds(paymentId, 'made'));
  if (refundedFen <= payment.refundedFen) return;

  run('UPDATE payments SET refunded_fen = ? WHERE id = ?', refundedFen, paymentId);
  // Money that never bought the order has no place in the order's figures.
  if (payment.status === 'accepted') recordRefundedTotal(payment.orderNumber, refundedFen);
}

/** Call this in the transaction that creates the debt, so that a crash cannot lose it. */
export function queueReturnIfOwed(paymentId: number): void {
  const payment = getPayment(paymentId);
  const amountFen = refundableFen(payment);
  if (payment.status !== 'unwanted' || amountFen <= 0) return;
  createRefund({ paymentId, origin: 'automatic', amountFen, reason: 'The payment could not buy the order' });
}

function sumOfRefunds(paymentId: number, status: Refund['status']): number {
  const sql = 'SELECT sum(amount_fen) AS totalFen FROM refunds WHERE payment_id = ? AND status = ?';
  return first<{ totalFen: number | null }>(sql, paymentId, status)?.totalFen ?? 0;
}
