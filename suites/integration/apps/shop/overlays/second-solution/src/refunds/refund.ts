// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { now } from '../clock.ts';
import { all, first, run } from '../database.ts';

/**
 * - `staff`: asked for on the staff page.
 * - `automatic`: the return of an unwanted payment.
 * - `outside`: made at Alipay without the shop. Its amount is 0 until a query tells us.
 */
export type RefundOrigin = 'staff' | 'automatic' | 'outside';

export interface NewRefund {
  paymentId: number;
  origin: RefundOrigin;
  amountFen: number;
  reason: string;
  requestId?: string;
  /** Left out for a refund of our own, which gets a new number. */
  outRequestNo?: string;
}

export interface Refund extends Omit<NewRefund, 'requestId'> {
  id: number;
  outTradeNo: string;
  outRequestNo: string;
  status: 'pending' | 'made' | 'refused';
  refusalCode: string | null;
  /** Set once a call has gone unanswered. Until then, that call might still make the refund. */
  inDoubtUntil: number | null;
  checkedAt: number | null;
}

const SELECT_REFUNDS = `
  SELECT refunds.id, payment_id AS paymentId, out_trade_no AS outTradeNo, out_request_no AS outRequestNo,
    origin, amount_fen AS amountFen, reason, refunds.status, refusal_code AS refusalCode,
    in_doubt_until AS inDoubtUntil, refunds.checked_at AS checkedAt
  FROM refunds JOIN payments ON payments.id = payment_id`;

export function getRefund(id: number): Refund {
  const refund = first<Refund>(`${SELECT_REFUNDS} WHERE refunds.id = ?`, id);
  if (!refund) throw new Error(`There is no refund ${id}.`);
  return refund;
}

export function findRefundByRequest(paymentId: number, requestId: string): Refund | undefined {
  return first<Refund>(`${SELECT_REFUNDS} WHERE payment_id = ? AND request_id = ?`, paymentId, requestId);
}

export function findRefundByNumber(paymentId: number, outRequestNo: string): Refund | undefined {
  const sql = `${SELECT_REFUNDS} WHERE payment_id = ? AND out_request_no = ?`;
  return first<Refund>(sql, paymentId, outRequestNo);
}

export function listRefundsOf(orderId: number): Refund[] {
  return all<Refund>(`${SELECT_REFUNDS} WHERE order_id = ? ORDER BY refunds.id`, orderId);
}

export function listUnsettledRefunds(): Refund[] {
  return all<Refund>(`${SELECT_REFUNDS} WHERE refunds.status IN ('pending', 'refused')`).filter(isUnsettled);
}

/** A refusal speaks for one call only, so the refund is watched while an earlier call is in doubt. */
export function isUnsettled({ status, inDoubtUntil, checkedAt }: Refund): boolean {
  if (status !== 'refused') return status === 'pending';
  return inDoubtUntil !== null && inDoubtUntil > (checkedAt ?? 0);
}

export function createRefund(refund: NewRefund): Refund {
  const { insertedId } = run(
    `INSERT INTO refunds (payment_id, out_request_no, origin, request_id, amount_fen, reason, status, created_at)
     VALUES (?, ?, ?, ?, ?, ?, 'pending', ?)`,
    refund.paymentId,
    refund.outRequestNo ?? randomUUID().replaceAll('-', ''),
    refund.origin,
    refund.requestId ?? null,
    refund.amountFen,
    refund.reason,
    now(),
  );
  return getRefund(insertedId);
}

export function markRefundChecked(refundId: number): void {
  run('UPDATE refunds SET checked_at = ? WHERE id = ?', now(), refundId);
}
