import { insert, select, update } from '../db/connection.ts';
import { currentTime } from '../time.ts';
import type { Method, TenderStatus } from './tender-kinds.ts';

export interface Tender {
  id: number;
  billId: number;
  shiftId: number;
  method: Method;
  amountFen: number;
  status: TenderStatus;
}

export type NewTender = Omit<Tender, 'id' | 'status'>;

export const tenders = {
  add(tender: NewTender, status: TenderStatus): number {
    return insert(
      'INSERT INTO tenders (bill_id, shift_id, method, amount_fen, status, created_at) VALUES (?, ?, ?, ?, ?, ?)',
      tender.billId,
      tender.shiftId,
      tender.method,
      tender.amountFen,
      status,
      currentTime(),
    );
  },

  ofBill(billId: number): Tender[] {
    return select<Tender>(
      `SELECT id, bill_id AS billId, shift_id AS shiftId, method, amount_fen AS amountFen, status
       FROM tenders WHERE bill_id = ? ORDER BY id`,
      billId,
    );
  },

  /** False when the tender was not in the status `from`. */
  move(id: number, from: TenderStatus, to: TenderStatus): boolean {
    return update('UPDATE tenders SET status = ? WHERE id = ? AND status = ?', to, id, from) > 0;
  },
};
