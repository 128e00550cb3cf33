import { randomBytes } from 'node:crypto';
import { found } from '../problem.ts';
import type { Store } from '../store/store.ts';
import { type BookingEvent, type BookingStatus, statusAfter } from './states.ts';

export interface Booking {
  id: number;
  reference: string;
  memberId: number;
  screeningId: number;
  status: BookingStatus;
  heldUntil: number;
  /** The sum of its seats' prices. */
  priceFen: number;
  /** How it was paid. */
  tender: string | null;
  receivedFen: number;
  returnedFen: number;
}

const SELECT_BOOKINGS = `
  SELECT id, reference, member_id AS memberId, screening_id AS screeningId, status, held_until AS heldUntil,
    price_fen AS priceFen, tender, received_fen AS receivedFen, returned_fen AS returnedFen
  FROM bookings`;

export class BookingRepository {
  constructor(private readonly store: Store) {}

  byId(id: number): Booking {
    return found(this.store.one<Booking>(`${SELECT_BOOKINGS} WHERE id = ?`, id), 'booking');
  }

  byReference(reference: string): Booking | undefined {
    return this.store.one<Booking>(`${SELECT_BOOKINGS} WHERE reference = ?`, reference);
  }

  ofMember(memberId: number): Booking[] {
    return this.store.many<Booking>(
      `${SELECT_BOOKINGS} WHERE member_id = ? ORDER BY id DESC LIMIT 50`,
      memberId,
    );
  }

  overdue(now: number): Booking[] {
    return this.store.many<Booking>(`${SELECT_BOOKINGS} WHERE status = 'held' AND held_until <= ?`, now);
  }

  add(memberId: number, screeningId: number, heldUntil: number): Booking {
    const reference = `PM${randomBytes(5).toString('hex').toUpperCase()}`;
    const sql = `INSERT INTO bookings (reference, member_id, screening_id, status, held_until)
      VALUES (?, ?, ?, 'held', ?)`;
    return this.byId(this.store.write(sql, reference, memberId, screeningId, heldUntil));
  }

  /** Throws if the booking's present status does not allow the event. */
  apply(id: number, event: BookingEvent): Booking {
    const status = statusAfter(this.byId(id).status, event);
    this.store.write('UPDATE bookings SET status = ? WHERE id = ?', status, id);
    return this.byId(id);
  }

  setPrice(id: number, priceFen: number): void {
    this.store.write('UPDATE bookings SET price_fen = ? WHERE id = ?', priceFen, id);
  }

  setReceived(id: number, tender: string, amountFen: number): void {
    this.store.write('UPDATE bookings SET tender = ?, received_fen = ? WHERE id = ?', tender, amountFen, id);
  }

  addReturned(id: number, amountFen: number): void {
    this.store.write('UPDATE bookings SET returned_fen = returned_fen + ? WHERE id = ?', amountFen, id);
  }
}
