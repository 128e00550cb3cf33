import { type Clock, MINUTE_MS } from '../clock.ts';
import type { LoyaltyService } from '../members/loyalty-service.ts';
import type { Member } from '../members/member-service.ts';
import { Problem } from '../problem.ts';
import type { ProgrammeService } from '../programme/programme-service.ts';
import type { Store } from '../store/store.ts';
import type { Booking, BookingRepository } from './booking-repository.ts';
import type { SeatService } from './seat-service.ts';
import type { TicketService } from './ticket-service.ts';

const HOLD_MS = 15 * MINUTE_MS;

export class BookingService {
  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly repository: BookingRepository,
    private readonly programme: ProgrammeService,
    private readonly seats: SeatService,
    private readonly tickets: TicketService,
    private readonly loyalty: LoyaltyService,
  ) {}

  hold(member: Member, screeningId: number, seats: readonly string[]): Booking {
    const screening = this.programme.screening(screeningId);
    const now = this.clock.now();
    if (screening.startsAt <= now) throw new Problem(409, 'This screening has started.');
    return this.store.atomically(() => {
      const booking = this.repository.add(member.id, screening.id, now + HOLD_MS);
      return this.reseat(booking.id, seats);
    });
  }

  /** Changing seats does not extend the hold. */
  reseat(id: number, seats: readonly string[]): Booking {
    return this.store.atomically(() => {
      // On a busy night nobody should have to wait for the scheduler to free a seat.
      this.lapseOverdue();
      const booking = this.repository.apply(id, 'reseat');
      const screening = this.programme.screening(booking.screeningId);
      this.repository.setPrice(id, this.seats.assign(booking, screening, seats));
      return this.repository.byId(id);
    });
  }

  confirm(id: number, tender: string): void {
    this.store.atomically(() => {
      const booking = this.repository.apply(id, 'pay');
      this.repository.setReceived(id, tender, booking.priceFen);
      this.tickets.issue(booking);
      this.loyalty.post(booking, this.loyalty.pointsFor(booking, booking.priceFen));
    });
  }

  release(id: number): void {
    this.store.atomically(() => this.seats.freeAll(this.repository.apply(id, 'release')));
  }

  lapseOverdue(): void {
    this.store.atomically(() => {
      for (const { id } of this.repository.overdue(this.clock.now())) {
        this.seats.freeAll(this.repository.apply(id, 'lapse'));
      }
    });
  }

  /** The counter hands back everything that it took. */
  refundCash(id: number): void {
    this.store.atomically(() => {
      const booking = this.repository.apply(id, 'refund');
      if (booking.tender !== 'cash') throw new Problem(409, 'This booking was not paid at the counter.');
      this.repository.addReturned(id, booking.receivedFen);
      this.tickets.voidUnused(booking);
      this.loyalty.post(booking, -this.loyalty.earnedBy(booking));
    });
  }
}
