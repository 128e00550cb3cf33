import type { Booking } from '../bookings/booking-repository.ts';
import type { ProgrammeService } from '../programme/programme-service.ts';
import type { Store } from '../store/store.ts';

export class LoyaltyService {
  constructor(
    private readonly store: Store,
    private readonly programme: ProgrammeService,
  ) {}

  /** Only whole yuan earn. Members' nights have a higher rate. */
  pointsFor(booking: Booking, spentFen: number): number {
    return Math.floor(spentFen / 100) * this.programme.screening(booking.screeningId).pointsRate;
  }

  earnedBy(booking: Booking): number {
    const sql = 'SELECT sum(points) AS points FROM point_entries WHERE booking_id = ?';
    return this.store.one<{ points: number | null }>(sql, booking.id)?.points ?? 0;
  }

  /** Negative points are taken back. The member's balance is the sum of the entries. */
  post(booking: Booking, points: number): void {
    if (points === 0) return;
    this.store.atomically(() => {
      const sql = 'INSERT INTO point_entries (member_id, booking_id, points) VALUES (?, ?, ?)';
      this.store.write(sql, booking.memberId, booking.id, points);
      this.store.write('UPDATE members SET points = points + ? WHERE id = ?', points, booking.memberId);
    });
  }
}
