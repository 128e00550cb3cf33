// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { all, first, run } from '../database.ts';
import type { Order } from '../orders/order.ts';

/**
 * - `open`: the buyer may still pay it, as far as we know.
 * - `processing`: the buyer has finished, and their bank has yet to pay.
 * - `closed`: it ended unpaid.
 * - `accepted`: it was paid, and bought the order.
 * - `surplus`: it was paid when the order no longer needed paying, so the money goes back.
 */
export type AttemptStatus = 'open' | 'processing' | 'closed' | 'accepted' | 'surplus';

/** One Checkout Session, as we asked for it. What Stripe tells us is checked against this. */
export interface Attempt {
  id: number;
  orderNumber: string;
  /** Stripe makes one session for this key, however often it is asked. */
  idempotencyKey: string;
  amountFen: number;
  status: AttemptStatus;
  /** Null, like `url`, until Stripe has answered. */
  sessionId: string | null;
  url: string | null;
}

const SELECT_ATTEMPTS = `
  SELECT attempt.id, orders.number AS orderNumber, idempotency_key AS idempotencyKey, amount_fen AS amountFen,
    attempt.status, attempt.session_id AS sessionId, url
  FROM payment_attempts AS attempt JOIN orders ON orders.id = order_id`;
const IS_LIVE = "attempt.status IN ('open', 'processing')";

export function createAttempt(order: Order): Attempt {
  const { insertedId } = run(
    "INSERT INTO payment_attempts (order_id, idempotency_key, amount_fen, status) VALUES (?, ?, ?, 'open')",
    order.id,
    randomUUID(),
    order.totalFen,
  );
  return getAttempt(insertedId);
}

export function getAttempt(id: number): Attempt {
  const attempt = first<Attempt>(`${SELECT_ATTEMPTS} WHERE attempt.id = ?`, id);
  if (!attempt) throw new Error(`There is no payment attempt ${id}.`);
  return attempt;
}

export function findAttemptOfSession(sessionId: string): Attempt | undefined {
  return first<Attempt>(`${SELECT_ATTEMPTS} WHERE attempt.session_id = ?`, sessionId);
}

export function findAttemptOfPayment(paymentIntent: string): Attempt | undefined {
  return first<Attempt>(`${SELECT_ATTEMPTS} WHERE payment_intent = ?`, paymentIntent);
}

/** The one that may yet bring money. An order has one at most. */
export function findLiveAttempt(orderNumber: string): Attempt | undefined {
  return first<Attempt>(`${SELECT_ATTEMPTS} WHERE orders.number = ? AND ${IS_LIVE}`, orderNumber);
}

export function findAcceptedAttempt(orderNumber: string): Attempt | undefined {
  return first<Attempt>(
    `${SELECT_ATTEMPTS} WHERE orders.number = ? AND attempt.status = 'accepted'`,
    orderNumber,
  );
}

export function listLiveAttempts(checkedBy: number): Attempt[] {
  return all<Attempt>(`${SELECT_ATTEMPTS} WHERE ${IS_LIVE} AND checked_at <= ?`, checkedBy);
}

export function setAttemptSession(id: number, sessionId: string, url: string | null): void {
  run('UPDATE payment_attempts SET session_id = ?, url = ? WHERE id = ?', sessionId, url, id);
}

export function setAttemptPayment(id: number, paymentIntent: string): void {
  run('UPDATE payment_attempts SET payment_intent = ? WHERE id = ?', paymentIntent, id);
}

export function setAttemptStatus(id: number, status: AttemptStatus): void {
  run('UPDATE payment_attempts SET status = ? WHERE id = ?', status, id);
}

export function markAttemptChecked(id: number, checkedAt: number): void {
  run('UPDATE payment_attempts SET checked_at = ? WHERE id = ?', checkedAt, id);
}
