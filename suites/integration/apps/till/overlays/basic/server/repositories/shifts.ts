// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { insert, select, update } from '../db/connection.ts';
import { currentTime } from '../time.ts';

export interface Shift {
  id: number;
  floatFen: number;
}

export const shifts = {
  open(badge: string, floatFen: number): void {
    insert(
      'INSERT INTO shifts (badge, float_fen, opened_at) VALUES (?, ?, ?)',
      badge,
      floatFen,
      currentTime(),
    );
  },

  openFor(badge: string): Shift | undefined {
    return select<Shift>(
      'SELECT id, float_fen AS floatFen FROM shifts WHERE badge = ? AND closed_at IS NULL',
      badge,
    )[0];
  },

  /** What has gone into the drawer, less what has come out. */
  drawerMovementFen(id: number): number {
    const [row] = select<{ fen: number | null }>(
      "SELECT sum(amount_fen) AS fen FROM tenders WHERE shift_id = ? AND method = 'cash' AND status = 'taken'",
      id,
    );
    return row?.fen ?? 0;
  },

  close(id: number, countedFen: number): void {
    update('UPDATE shifts SET closed_at = ?, counted_fen = ? WHERE id = ?', currentTime(), countedFen, id);
  },
};
