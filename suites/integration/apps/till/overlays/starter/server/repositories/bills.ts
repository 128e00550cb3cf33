import { insert, select, update } from '../db/connection.ts';
import { currentTime } from '../time.ts';

export interface BillRow {
  id: number;
  ref: string;
  shiftId: number;
  /** The cashier whose shift it is on. */
  badge: string;
  openedAt: number;
  parkedAt: number | null;
  voidedAt: number | null;
}

const SELECT = `
  SELECT bills.id, ref, shift_id AS shiftId, badge, bills.opened_at AS openedAt,
    parked_at AS parkedAt, voided_at AS voidedAt
  FROM bills JOIN shifts ON shifts.id = shift_id`;

export const bills = {
  add(ref: string, shiftId: number): number {
    return insert(
      'INSERT INTO bills (ref, shift_id, opened_at) VALUES (?, ?, ?)',
      ref,
      shiftId,
      currentTime(),
    );
  },

  withId(id: number): BillRow | undefined {
    return select<BillRow>(`${SELECT} WHERE bills.id = ?`, id)[0];
  },

  withRef(ref: string): BillRow | undefined {
    return select<BillRow>(`${SELECT} WHERE ref = ?`, ref)[0];
  },

  /** Open and parked bills. */
  unfinished(): BillRow[] {
    return select<BillRow>(
      `${SELECT} WHERE voided_at IS NULL AND bills.id NOT IN (SELECT bill_id FROM receipts)`,
    );
  },

  park(id: number): void {
    update('UPDATE bills SET parked_at = ? WHERE id = ?', currentTime(), id);
  },

  recall(id: number, shiftId: number): void {
    update('UPDATE bills SET parked_at = NULL, shift_id = ? WHERE id = ?', shiftId, id);
  },

  markVoid(id: number): void {
    update('UPDATE bills SET voided_at = ? WHERE id = ?', currentTime(), id);
  },
};
