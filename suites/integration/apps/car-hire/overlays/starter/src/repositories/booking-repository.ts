import { type Booking, type BookingEvent, type BookingStatus, project } from '../domain/booking.ts';
import { Money } from '../domain/money.ts';
import type { Period } from '../domain/period.ts';
import { found } from '../domain/problem.ts';
import type { Value } from '../storage/store.ts';
import { Repository } from './repository.ts';

interface BookingRow {
  id: number;
  reference: string;
  customer_id: number;
  plate: string;
  starts_at: number;
  ends_at: number;
  extras: string;
  rent_fen: number;
  deposit_fen: number;
  status: BookingStatus;
  created_at: number;
}

function toBooking(row: BookingRow): Booking {
  return {
    id: row.id,
    reference: row.reference,
    customerId: row.customer_id,
    plate: row.plate,
    startsAt: row.starts_at,
    endsAt: row.ends_at,
    extras: JSON.parse(row.extras),
    rent: Money.fromFen(row.rent_fen),
    deposit: Money.fromFen(row.deposit_fen),
    status: row.status,
    createdAt: row.created_at,
  };
}

export class BookingRepository extends Repository {
  add(booking: Omit<Booking, 'id' | 'status'>): Booking {
    const id = this.store.insert('bookings', {
      reference: booking.reference,
      customer_id: booking.customerId,
      plate: booking.plate,
      starts_at: booking.startsAt,
      ends_at: booking.endsAt,
      extras: JSON.stringify(booking.extras),
      rent_fen: booking.rent.fen,
      deposit_fen: booking.deposit.fen,
      status: project([]),
      created_at: booking.createdAt,
    });
    return this.append(id, { kind: 'car_reserved', note: booking.plate, at: booking.createdAt });
  }

  get(id: number): Booking {
    return found(this.#where('id = ?', id)[0], 'booking');
  }

  byReference(reference: string): Booking | undefined {
    return this.#where('reference = ?', reference)[0];
  }

  ofCustomer(customerId: number): Booking[] {
    return this.#where('customer_id = ?', customerId).reverse();
  }

  withStatus(...statuses: BookingStatus[]): Booking[] {
    return this.#where('status IN (SELECT value FROM json_each(?))', JSON.stringify(statuses));
  }

  /** The bookings that have a claim on the car at some time in the period. */
  claiming(plate: string, { startsAt, endsAt }: Period): Booking[] {
    const isLive = "status IN ('reserved', 'secured', 'on_hire')";
    return this.#where(`plate = ? AND ${isLive} AND starts_at < ? AND ends_at > ?`, plate, endsAt, startsAt);
  }

  saveTerms({ id, plate, endsAt, rent, deposit }: Booking): void {
    const sql = 'UPDATE bookings SET plate = ?, ends_at = ?, rent_fen = ?, deposit_fen = ? WHERE id = ?';
    this.store.change(sql, plate, endsAt, rent.fen, deposit.fen, id);
  }

  history(id: number): BookingEvent[] {
    return this.store.select(
      'SELECT kind, note, at FROM booking_events WHERE booking_id = ? ORDER BY id',
      id,
    );
  }

  /** Adds to the history and projects the status again. Throws if the history does not allow the event. */
  append(id: number, event: BookingEvent): Booking {
    return this.store.atomically(() => {
      const status = project([...this.history(id), event].map(({ kind }) => kind));
      this.store.insert('booking_events', { booking_id: id, ...event });
      this.store.change('UPDATE bookings SET status = ? WHERE id = ?', status, id);
      return this.get(id);
    });
  }

  #where(condition: string, ...values: Value[]): Booking[] {
    const sql = `SELECT * FROM bookings WHERE ${condition} ORDER BY id`;
    return this.store.select<BookingRow>(sql, ...values).map(toBooking);
  }
}
