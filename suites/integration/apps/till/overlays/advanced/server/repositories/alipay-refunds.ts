// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { insert, select } from '../db/connection.ts';
import type { Tender } from './tenders.ts';

interface Details {
  outTradeNo: string;
  requestId: string;
  reason: string;
}

/** Its amount is negative, like that of any tender that goes back. */
export type AlipayRefund = Tender & Details;

const SELECT = `
  SELECT id, bill_id AS billId, shift_id AS shiftId, method, amount_fen AS amountFen, status,
    out_trade_no AS outTradeNo, request_id AS requestId, reason
  FROM tenders JOIN alipay_refunds ON tender_id = id`;

export const alipayRefunds = {
  add(tenderId: number, { outTradeNo, requestId, reason }: Details): AlipayRefund {
    insert(
      'INSERT INTO alipay_refunds (tender_id, out_trade_no, request_id, reason) VALUES (?, ?, ?, ?)',
      tenderId,
      outTradeNo,
      requestId,
      reason,
    );
    return select<AlipayRefund>(`${SELECT} WHERE id = ?`, tenderId)[0] as AlipayRefund;
  },

  withRequestId(billId: number, requestId: string): AlipayRefund | undefined {
    return select<AlipayRefund>(`${SELECT} WHERE bill_id = ? AND request_id = ?`, billId, requestId)[0];
  },

  waiting(): AlipayRefund[] {
    return select<AlipayRefund>(`${SELECT} WHERE status = 'waiting'`);
  },
};
