// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { all, first, run } from '../database.ts';
import type { Order } from '../orders/order.ts';

/**
 * - `open`: the buyer may still pay it, as far as we know.
 * - `closed`: it ended unpaid.
 * - `accepted`: it was paid, and bought the order.
 * - `surplus`: it was paid when the order no longer needed paying, so the money goes back.
 */
export type AttemptStatus = 'open' | 'closed' | 'accepted' | 'surplus';

/** One Alipay trade, as we asked for it. What Alipay tells us is checked against this. */
export interface Attempt {
  id: number;
  orderNumber: string;
  outTradeNo: string;
  amountFen: number;
  status: AttemptStatus;
  expiresAt: number;
}

const SELECT_ATTEMPTS = `
  SELECT attempt.id, orders.number AS orderNumber, out_trade_no AS outTradeNo, amount_fen AS amountFen,
    attempt.status, attempt.expires_at AS expiresAt
  FROM payment_attempts AS attempt JOIN orders ON orders.id = order_id`;

export function createAttempt(order: Order): Attempt {
  const outTradeNo = `${order.number}_${randomBytes(4).toString('hex')}`;
  const { insertedId } = run(
    `INSERT INTO payment_attempts (order_id, out_trade_no, amount_fen, status, expires_at)
     VALUES (?, ?, ?, 'open', ?)`,
    order.id,
    outTradeNo,
    order.totalFen,
    order.expiresAt,
  );
  return getAttempt(insertedId);
}

export function getAttempt(id: number): Attempt {
  const attempt = first<Attempt>(`${SELECT_ATTEMPTS} WHERE attempt.id = ?`, id);
  if (!attempt) throw new Error(`There is no payment attempt ${id}.`);
  return attempt;
}

export function findAttemptOfTrade(outTradeNo: string): Attempt | undefined {
  return first<Attempt>(`${SELECT_ATTEMPTS} WHERE out_trade_no = ?`, outTradeNo);
}

export function findAttempt(orderNumber: string, status: AttemptStatus): Attempt | undefined {
  return first<Attempt>(
    `${SELECT_ATTEMPTS} WHERE orders.number = ? AND attempt.status = ?`,
    orderNumber,
    status,
  );
}

export function hasAttempts(orderId: number): boolean {
  return first('SELECT 1 FROM payment_attempts WHERE order_id = ?', orderId) !== undefined;
}

export function listOpenAttempts(checkedBy: number): Attempt[] {
  return all<Attempt>(`${SELECT_ATTEMPTS} WHERE attempt.status = 'open' AND checked_at <= ?`, checkedBy);
}

export function setAttemptStatus(id: number, status: AttemptStatus): void {
  run('UPDATE payment_attempts SET status = ? WHERE id = ?', status, id);
}

export function markAttemptChecked(id: number, checkedAt: number): void {
  run('UPDATE payment_attempts SET checked_at = ? WHERE id = ?', checkedAt, id);
}
