// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { now } from '../clock.ts';
import { all, first, run } from '../database.ts';

export interface NewRefund {
  attemptId: number;
  /** `surplus` returns money that never bought the order, so it stays out of the order's books. */
  kind: 'staff' | 'surplus';
  requestId: string | null;
  amountFen: number;
  reason: string;
}

export interface Refund extends NewRefund {
  id: number;
  orderNumber: string;
  paymentIntent: string;
  /** Stripe moves money at most once for this key, however often it is sent. */
  idempotencyKey: string;
  status: 'open' | 'succeeded' | 'failed';
}

const SELECT_REFUNDS = `
  SELECT refunds.id, attempt_id AS attemptId, kind, request_id AS requestId, refunds.amount_fen AS amountFen,
    reason, orders.number AS orderNumber, payment_intent AS paymentIntent, refunds.idempotency_key AS idempotencyKey,
    refunds.status
  FROM refunds JOIN payment_attempts ON payment_attempts.id = attempt_id JOIN orders ON orders.id = order_id`;

export function createRefund(refund: NewRefund): Refund {
  const idempotencyKey = randomUUID();
  const { insertedId } = run(
    `INSERT INTO refunds (attempt_id, kind, request_id, idempotency_key, amount_fen, reason, status, created_at)
     VALUES (?, ?, ?, ?, ?, ?, 'open', ?)`,
    refund.attemptId,
    refund.kind,
    refund.requestId,
    idempotencyKey,
    refund.amountFen,
    refund.reason,
    now(),
  );
  return getRefund(insertedId);
}

export function getRefund(id: number): Refund {
  const refund = first<Refund>(`${SELECT_REFUNDS} WHERE refunds.id = ?`, id);
  if (!refund) throw new Error(`There is no refund ${id}.`);
  return refund;
}

export function findRefundOfRequest(requestId: string): Refund | undefined {
  return first<Refund>(`${SELECT_REFUNDS} WHERE request_id = ?`, requestId);
}

export function listRefundsOfOrder(orderNumber: string): Refund[] {
  return all<Refund>(`${SELECT_REFUNDS} WHERE orders.number = ? ORDER BY refunds.id`, orderNumber);
}

export function listOpenRefunds(checkedBy: number): Refund[] {
  return all<Refund>(
    `${SELECT_REFUNDS} WHERE refunds.status = 'open' AND refunds.checked_at <= ?`,
    checkedBy,
  );
}

/** What has gone back, or may yet: an open refund holds its amount until it is known to have failed. */
export function reservedFen(attemptId: number): number {
  const sql =
    "SELECT sum(amount_fen) AS fen FROM refunds WHERE attempt_id = ? AND status IN ('open', 'succeeded')";
  return first<{ fen: number | null }>(sql, attemptId)?.fen ?? 0;
}

export function setRefundStatus(id: number, status: Refund['status']): void {
  run('UPDATE refunds SET status = ? WHERE id = ?', status, id);
}

export function markRefundChecked(id: number, checkedAt: number): void {
  run('UPDATE refunds SET checked_at = ? WHERE id = ?', checkedAt, id);
}
