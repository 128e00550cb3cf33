import {
  balanceOf,
  type DepositBalance,
  type KeyPass,
  type LedgerEntry,
  type Movement,
} from '../domain/deposit.ts';
import { Money } from '../domain/money.ts';
import { Repository } from './repository.ts';

interface EntryRow {
  movement: Movement;
  method: string;
  amount_fen: number;
  reason: string;
  request_id: string | null;
  at: number;
}

function toEntry(row: EntryRow): LedgerEntry {
  return {
    movement: row.movement,
    method: row.method,
    amount: Money.fromFen(row.amount_fen),
    reason: row.reason,
    requestId: row.request_id ?? undefined,
    at: row.at,
  };
}

export class DepositRepository extends Repository {
  /** An entry of nothing is not worth a row. */
  record(bookingId: number, entry: LedgerEntry): void {
    if (entry.amount.isZero) return;
    this.store.insert('deposit_ledger', {
      booking_id: bookingId,
      movement: entry.movement,
      method: entry.method,
      amount_fen: entry.amount.fen,
      reason: entry.reason,
      request_id: entry.requestId ?? null,
      at: entry.at,
    });
  }

  entries(bookingId: number): LedgerEntry[] {
    const sql = 'SELECT * FROM deposit_ledger WHERE booking_id = ? ORDER BY id';
    return this.store.select<EntryRow>(sql, bookingId).map(toEntry);
  }

  allEntries(): LedgerEntry[] {
    return this.store.select<EntryRow>('SELECT * FROM deposit_ledger ORDER BY id').map(toEntry);
  }

  balance(bookingId: number): DepositBalance {
    return balanceOf(this.entries(bookingId));
  }

  issuePass(bookingId: number, code: string): void {
    this.store.insert('key_passes', { booking_id: bookingId, code, state: 'issued' });
  }

  /** False when the booking has no pass that is still good. */
  endPass(bookingId: number, state: 'used' | 'void'): boolean {
    const sql = "UPDATE key_passes SET state = ? WHERE booking_id = ? AND state = 'issued'";
    return this.store.change(sql, state, bookingId) > 0;
  }

  passes(bookingId: number): KeyPass[] {
    return this.store.select(
      'SELECT code, state FROM key_passes WHERE booking_id = ? ORDER BY id',
      bookingId,
    );
  }
}
