// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { insert, select } from '../db/connection.ts';
import type { Tender } from './tenders.ts';

/** One scan of a payment code. */
export interface Charge extends Tender {
  outTradeNo: string;
  createdAt: number;
}

const SELECT = `
  SELECT id, bill_id AS billId, shift_id AS shiftId, method, amount_fen AS amountFen, status,
    out_trade_no AS outTradeNo, created_at AS createdAt
  FROM tenders JOIN alipay_charges ON tender_id = id`;

export const charges = {
  add(tenderId: number, outTradeNo: string): Charge {
    insert('INSERT INTO alipay_charges (tender_id, out_trade_no) VALUES (?, ?)', tenderId, outTradeNo);
    return select<Charge>(`${SELECT} WHERE id = ?`, tenderId)[0] as Charge;
  },

  ofBill(billId: number): Charge[] {
    return select<Charge>(`${SELECT} WHERE bill_id = ?`, billId);
  },

  unresolved(): Charge[] {
    return select<Charge>(`${SELECT} WHERE status IN ('waiting', 'cancelling')`);
  },
};
