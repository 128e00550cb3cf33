import { insert, select, update } from '../db/connection.ts';
import { currentTime } from '../time.ts';

export interface Line {
  id: number;
  barcode: string;
  name: string;
  quantity: number | null;
  grams: number | null;
  /** For the whole line, before any saving. */
  priceFen: number;
  savingFen: number;
  voidedAt: number | null;
}

export type NewLine = Omit<Line, 'id' | 'voidedAt'>;

export const lines = {
  /** Voided lines too, since the receipt shows them struck out. */
  ofBill(billId: number): Line[] {
    return select<Line>(
      `SELECT id, barcode, name, quantity, grams, price_fen AS priceFen, saving_fen AS savingFen, voided_at AS voidedAt
       FROM bill_lines WHERE bill_id = ? ORDER BY id`,
      billId,
    );
  },

  add(billId: number, line: NewLine): void {
    insert(
      `INSERT INTO bill_lines (bill_id, barcode, name, quantity, grams, price_fen, saving_fen)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      billId,
      line.barcode,
      line.name,
      line.quantity,
      line.grams,
      line.priceFen,
      line.savingFen,
    );
  },

  reprice(id: number, { quantity, priceFen, savingFen }: NewLine): void {
    update(
      'UPDATE bill_lines SET quantity = ?, price_fen = ?, saving_fen = ? WHERE id = ?',
      quantity,
      priceFen,
      savingFen,
      id,
    );
  },

  markVoid(id: number): void {
    update('UPDATE bill_lines SET voided_at = ? WHERE id = ?', currentTime(), id);
  },
};
