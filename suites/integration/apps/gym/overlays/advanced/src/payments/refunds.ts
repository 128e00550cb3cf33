// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { revokeGrantsOf } from '../club/revocation.ts';
import { atomically, change, insert, selectOne } from '../store/sql.ts';
import { findTrade, type Trade } from './trades.ts';

export interface Refund {
  out_request_no: string;
  out_trade_no: string;
  /** The desk's id for it. Null when the club is giving back a payment that bought nothing. */
  request_id: string | null;
  amount_fen: number;
  state: 'pending' | 'made' | 'declined';
}

/** Stored before it is sent, so that every retry carries the same number. */
export function addRefund(trade: Trade, amountFen: number, requestId: string | null): Refund {
  const refund: Refund = {
    out_request_no: `RF${randomBytes(12).toString('hex')}`,
    out_trade_no: trade.out_trade_no,
    request_id: requestId,
    amount_fen: amountFen,
    state: 'pending',
  };
  insert('refunds', { ...refund });
  return refund;
}

export function refundsFen(trade: Trade, state: Refund['state']): number {
  const sql = 'SELECT sum(amount_fen) AS fen FROM refunds WHERE out_trade_no = ? AND state = ?';
  return selectOne<{ fen: number | null }>(sql, trade.out_trade_no, state)?.fen ?? 0;
}

export function bookRefund(refund: Refund): void {
  atomically(() => {
    change("UPDATE refunds SET state = 'made' WHERE out_request_no = ?", refund.out_request_no);
    const trade = findTrade(refund.out_trade_no);
    if (trade?.state !== 'accepted') return;
    const refundedFen = refundsFen(trade, 'made');
    change('UPDATE enrolments SET refunded_yuan = ? WHERE id = ?', refundedFen / 100, trade.enrolment_id);
    if (refundedFen < trade.amount_fen) return;
    change("UPDATE enrolments SET status = 'refunded' WHERE id = ?", trade.enrolment_id);
    revokeGrantsOf(trade.enrolment_id);
  });
}

/** Frees the amount of a refund from the desk. Money that the club must not keep stays pending until it is back. */
export function declineRefund(refund: Refund): void {
  if (refund.request_id === null) return;
  change(
    "UPDATE refunds SET state = 'declined' WHERE out_request_no = ? AND state = 'pending'",
    refund.out_request_no,
  );
}
