import { insert, select, update } from '../db/connection.ts';

export interface AlipayPayment {
  id: number;
  outTradeNo: string;
  status: 'waiting' | 'paid' | 'stopped';
}

export const alipayPayments = {
  add(billId: number, outTradeNo: string, authCode: string): number {
    return insert(
      "INSERT INTO alipay_payments (bill_id, out_trade_no, auth_code, status) VALUES (?, ?, ?, 'waiting')",
      billId,
      outTradeNo,
      authCode,
    );
  },

  latest(billId: number): AlipayPayment | undefined {
    return select<AlipayPayment>(
      'SELECT id, out_trade_no AS outTradeNo, status FROM alipay_payments WHERE bill_id = ? ORDER BY id DESC',
      billId,
    )[0];
  },

  setStatus(id: number, status: AlipayPayment['status']): void {
    update('UPDATE alipay_payments SET status = ? WHERE id = ?', status, id);
  },
};
