// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { toFen } from '../alipay/notation.ts';
import type { Enrolment } from '../club/enrolments.ts';
import { change, insert, select, selectOne } from '../store/sql.ts';

export interface Trade {
  out_trade_no: string;
  enrolment_id: number;
  buyer_id: string;
  amount_fen: number;
  trade_no: string | null;
  /** A paid trade is `accepted` if it bought its enrolment, and otherwise `unwanted`. */
  state: 'waiting' | 'closed' | 'accepted' | 'unwanted';
}

export function findTrade(outTradeNo: string): Trade | undefined {
  return selectOne<Trade>('SELECT * FROM trades WHERE out_trade_no = ?', outTradeNo);
}

/** Oldest first. */
export function waitingTrades(enrolmentId: number): Trade[] {
  return select<Trade>(
    "SELECT * FROM trades WHERE enrolment_id = ? AND state = 'waiting' ORDER BY rowid",
    enrolmentId,
  );
}

/** Stored before Alipay hears of it, so that neither a crash nor a quick notification finds it missing. */
export function addTrade(enrolment: Enrolment, buyerId: string): Trade {
  const trade: Trade = {
    out_trade_no: `${enrolment.ref}_${randomBytes(4).toString('hex')}`,
    enrolment_id: enrolment.id,
    buyer_id: buyerId,
    amount_fen: toFen(enrolment.fee_yuan),
    trade_no: null,
    state: 'waiting',
  };
  insert('trades', { ...trade });
  return trade;
}

export function markClosed(outTradeNo: string): void {
  change("UPDATE trades SET state = 'closed' WHERE out_trade_no = ? AND state = 'waiting'", outTradeNo);
}
