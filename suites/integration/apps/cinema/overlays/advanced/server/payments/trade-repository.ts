// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import type { Booking } from '../bookings/booking-repository.ts';
import { found } from '../problem.ts';
import type { Store } from '../store/store.ts';

export interface Trade {
  /** Alipay's `out_trade_no`. */
  number: string;
  bookingId: number;
  amountFen: number;
  expiresAt: number;
  /** An accepted trade bought its booking. An unwanted one was paid too, but bought nothing and goes back. */
  state: 'open' | 'closed' | 'accepted' | 'unwanted';
}

const SELECT_TRADES = `
  SELECT number, booking_id AS bookingId, amount_fen AS amountFen, expires_at AS expiresAt, state FROM trades`;

export class TradeRepository {
  constructor(private readonly store: Store) {}

  find(number: string): Trade | undefined {
    return this.store.one<Trade>(`${SELECT_TRADES} WHERE number = ?`, number);
  }

  get(number: string): Trade {
    return found(this.find(number), 'trade');
  }

  /** Oldest first. */
  of(bookingId: number): Trade[] {
    return this.store.many<Trade>(`${SELECT_TRADES} WHERE booking_id = ? ORDER BY rowid`, bookingId);
  }

  openOf(bookingId: number): Trade[] {
    return this.of(bookingId).filter(({ state }) => state === 'open');
  }

  acceptedOf(bookingId: number): Trade | undefined {
    return this.of(bookingId).find(({ state }) => state === 'accepted');
  }

  allOpen(): Trade[] {
    return this.store.many<Trade>(`${SELECT_TRADES} WHERE state = 'open'`);
  }

  add(booking: Booking): Trade {
    const number = `${booking.reference}_${randomBytes(4).toString('hex')}`;
    const sql = "INSERT INTO trades VALUES (?, ?, ?, ?, 'open')";
    this.store.write(sql, number, booking.id, booking.priceFen, booking.heldUntil);
    return this.get(number);
  }

  markPaid(number: string, state: 'accepted' | 'unwanted'): void {
    this.store.write('UPDATE trades SET state = ? WHERE number = ?', state, number);
  }

  /** Alipay also calls a fully refunded trade closed, so this leaves a paid one alone. */
  markClosed(number: string): void {
    this.store.write("UPDATE trades SET state = 'closed' WHERE number = ? AND state = 'open'", number);
  }
}
