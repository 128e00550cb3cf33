// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import type { Booking } from '../domain/booking.ts';
import type { Hold, HoldState } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { found } from '../domain/problem.ts';
import type { Value } from '../storage/store.ts';
import { Repository } from './repository.ts';

interface HoldRow {
  id: number;
  booking_id: number;
  order_no: string;
  request_no: string;
  amount_fen: number;
  state: HoldState;
  link: string | null;
  auth_no: string | null;
  owed_fen: number | null;
  owed_for: string;
  is_empty: number;
}

export class HoldRepository extends Repository {
  add(booking: Booking): Hold {
    const orderNo = `${booking.reference}_${randomBytes(6).toString('hex')}`;
    const id = this.store.insert('holds', {
      booking_id: booking.id,
      order_no: orderNo,
      request_no: `${orderNo}_F`,
      amount_fen: booking.deposit.fen,
      state: 'waiting',
    });
    return this.get(id);
  }

  get(id: number): Hold {
    return found(this.#where('id = ?', id)[0], 'hold');
  }

  byOrderNo(orderNo: string): Hold | undefined {
    return this.#where('order_no = ?', orderNo)[0];
  }

  latest(bookingId: number, state: HoldState): Hold | undefined {
    return this.#where('booking_id = ? AND state = ?', bookingId, state).at(-1);
  }

  live(bookingId: number): Hold[] {
    return this.#where("booking_id = ? AND state != 'ended'", bookingId);
  }

  /** A deposit that just sits there needs no work. */
  bookingsWithWork(): number[] {
    const holds = this.#where(`state != 'ended' AND (
      state != 'frozen' OR owed_fen IS NOT NULL OR is_empty
      OR id IN (SELECT hold_id FROM hold_operations WHERE state = 'pending'))`);
    return [...new Set(holds.map(({ bookingId }) => bookingId))];
  }

  /** The first decision stands. */
  saveOwed(id: number, owed: Money, reason: string): void {
    const sql = 'UPDATE holds SET owed_fen = ?, owed_for = ? WHERE id = ? AND owed_fen IS NULL';
    this.store.change(sql, owed.fen, reason, id);
  }

  saveEmpty(id: number): void {
    this.store.change('UPDATE holds SET is_empty = 1 WHERE id = ?', id);
  }

  saveLink(id: number, link: string): void {
    this.store.change('UPDATE holds SET link = ? WHERE id = ?', link, id);
  }

  move(id: number, state: HoldState, authNo?: string): void {
    const sql = 'UPDATE holds SET state = ?, auth_no = coalesce(auth_no, ?) WHERE id = ?';
    this.store.change(sql, state, authNo ?? null, id);
  }

  #where(condition: string, ...values: Value[]): Hold[] {
    const sql = `SELECT * FROM holds WHERE ${condition} ORDER BY id`;
    return this.store.select<HoldRow>(sql, ...values).map((row) => ({
      id: row.id,
      bookingId: row.booking_id,
      orderNo: row.order_no,
      requestNo: row.request_no,
      amount: Money.fromFen(row.amount_fen),
      state: row.state,
      link: row.link ?? undefined,
      authNo: row.auth_no ?? undefined,
      owed: row.owed_fen === null ? undefined : { amount: Money.fromFen(row.owed_fen), reason: row.owed_for },
      isEmpty: row.is_empty === 1,
    }));
  }
}
