import type { Clock } from '../clock.ts';
import { Problem } from '../problem.ts';
import type { Screening } from '../programme/programme-service.ts';
import type { Store } from '../store/store.ts';
import type { Booking } from './booking-repository.ts';

export interface PricedSeat {
  /** The row's letter and the seat's number, such as C4. */
  seat: string;
  priceFen: number;
}

export class SeatService {
  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  /** Row by row. The seats of an overdue hold are on sale again. */
  plan(screening: Screening): (PricedSeat & { isFree: boolean })[][] {
    const claims = this.store.many<{ seat: string }>(
      `SELECT seat FROM seat_claims JOIN bookings ON id = booking_id
       WHERE seat_claims.screening_id = ? AND (status != 'held' OR held_until > ?)`,
      screening.id,
      this.clock.now(),
    );
    const taken = new Set(claims.map(({ seat }) => seat));
    return screening.rowPricesFen.map((priceFen, row) =>
      Array.from({ length: screening.seatsPerRow }, (_unused, index) => {
        const seat = `${String.fromCharCode(65 + row)}${index + 1}`;
        return { seat, priceFen, isFree: !taken.has(seat) };
      }),
    );
  }

  of(booking: Booking): PricedSeat[] {
    const sql = 'SELECT seat, price_fen AS priceFen FROM booking_seats WHERE booking_id = ? ORDER BY rowid';
    return this.store.many<PricedSeat>(sql, booking.id);
  }

  /** Gives the booking these seats in place of any others, and returns their price. Call it in a transaction. */
  assign(booking: Booking, screening: Screening, wanted: readonly string[]): number {
    this.freeAll(booking);
    this.store.write('DELETE FROM booking_seats WHERE booking_id = ?', booking.id);
    const hall = this.plan(screening).flat();
    let totalFen = 0;
    for (const seat of wanted) {
      const place = hall.find((candidate) => candidate.seat === seat);
      if (!place) throw new Problem(400, `${screening.hall} has no seat ${seat}.`);
      if (!place.isFree) throw new Problem(409, `Seat ${seat} is taken.`);
      this.store.write('INSERT INTO seat_claims VALUES (?, ?, ?)', screening.id, seat, booking.id);
      this.store.write('INSERT INTO booking_seats VALUES (?, ?, ?)', booking.id, seat, place.priceFen);
      totalFen += place.priceFen;
    }
    return totalFen;
  }

  free(bookingId: number, seat: string): void {
    this.store.write('DELETE FROM seat_claims WHERE booking_id = ? AND seat = ?', bookingId, seat);
  }

  freeAll(booking: Booking): void {
    this.store.write('DELETE FROM seat_claims WHERE booking_id = ?', booking.id);
  }
}
