import { insert, select, update } from '../db/connection.ts';
import { currentTime } from '../time.ts';

export interface Receipt {
  number: number;
  issuedAt: number;
  cancelledAt: number | null;
}

export const receipts = {
  issue(billId: number): void {
    insert('INSERT INTO receipts (bill_id, issued_at) VALUES (?, ?)', billId, currentTime());
  },

  ofBill(billId: number): Receipt[] {
    return select<Receipt>(
      'SELECT id AS number, issued_at AS issuedAt, cancelled_at AS cancelledAt FROM receipts WHERE bill_id = ?',
      billId,
    );
  },

  cancel(billId: number): void {
    update('UPDATE receipts SET cancelled_at = ? WHERE bill_id = ?', currentTime(), billId);
  },
};
