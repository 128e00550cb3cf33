// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { now } from '../clock.ts';
import { all, first, run } from '../database.ts';
import type { Order } from '../orders/order.ts';

/**
 * - `open`: a link is out, and may still be paid.
 * - `closed`: never paid, and beyond payment.
 * - `accepted`: paid, and it bought the order.
 * - `unwanted`: paid, but it could not buy the order, so the money goes back.
 */
export type PaymentStatus = 'open' | 'closed' | 'accepted' | 'unwanted';

export interface Payment {
  id: number;
  orderId: number;
  orderNumber: string;
  outTradeNo: string;
  status: PaymentStatus;
  paidFen: number;
  refundedFen: number;
  expiresAt: number;
  checkedAt: number | null;
}

const SELECT_PAYMENTS = `
  SELECT id, order_id AS orderId, (SELECT number FROM orders WHERE orders.id = order_id) AS orderNumber,
    out_trade_no AS outTradeNo, status, paid_fen AS paidFen, refunded_fen AS refundedFen,
    expires_at AS expiresAt, checked_at AS checkedAt
  FROM payments`;

export function getPayment(id: number): Payment {
  const payment = first<Payment>(`${SELECT_PAYMENTS} WHERE id = ?`, id);
  if (!payment) throw new Error(`There is no payment ${id}.`);
  return payment;
}

export function findPaymentByTrade(outTradeNo: string): Payment | undefined {
  return first<Payment>(`${SELECT_PAYMENTS} WHERE out_trade_no = ?`, outTradeNo);
}

/** The schema allows an order only one payment in each of these statuses. */
export function findPaymentOf(orderId: number, status: 'open' | 'accepted'): Payment | undefined {
  return first<Payment>(`${SELECT_PAYMENTS} WHERE order_id = ? AND status = ?`, orderId, status);
}

export function listOpenPayments(): Payment[] {
  return all<Payment>(`${SELECT_PAYMENTS} WHERE status = 'open'`);
}

export function createPayment(order: Order): Payment {
  const outTradeNo = `${order.number}_${randomBytes(6).toString('hex')}`;
  const { insertedId } = run(
    `INSERT INTO payments (order_id, out_trade_no, status, created_at, expires_at)
     VALUES (?, ?, 'open', ?, ?)`,
    order.id,
    outTradeNo,
    now(),
    order.expiresAt,
  );
  return getPayment(insertedId);
}

export function recordOffer(paymentId: number, amountFen: number): void {
  const sql = 'INSERT INTO payment_offers (payment_id, amount_fen) VALUES (?, ?) ON CONFLICT DO NOTHING';
  run(sql, paymentId, amountFen);
}

/** Every amount, in fen, that we have signed a link for under this payment's number. */
export function offeredAmounts(paymentId: number): number[] {
  const sql = 'SELECT amount_fen AS amountFen FROM payment_offers WHERE payment_id = ?';
  return all<{ amountFen: number }>(sql, paymentId).map((offer) => offer.amountFen);
}

export function markPaymentChecked(paymentId: number): void {
  run('UPDATE payments SET checked_at = ? WHERE id = ?', now(), paymentId);
}
