import { BookingRepository } from './bookings/booking-repository.ts';
import { BookingService } from './bookings/booking-service.ts';
import { SeatService } from './bookings/seat-service.ts';
import { TicketService } from './bookings/ticket-service.ts';
import { Clock } from './clock.ts';
import type { Config } from './config.ts';
import { LoyaltyService } from './members/loyalty-service.ts';
import { MemberService } from './members/member-service.ts';
import { ProgrammeService } from './programme/programme-service.ts';
import { ReviewService } from './programme/review-service.ts';
import { MIGRATIONS } from './store/migrations.ts';
import { seed } from './store/seed.ts';
import { Store } from './store/store.ts';

export type Core = ReturnType<typeof createCore>;

/** The services that need nothing but the database. */
export function createCore(config: Config) {
  const clock = new Clock(config.clockOffsetFile);
  const store = new Store(config.databasePath);
  store.migrate(MIGRATIONS);

  const members = new MemberService(store);
  const programme = new ProgrammeService(store, clock);
  const reviews = new ReviewService(store);
  const loyalty = new LoyaltyService(store, programme);
  const bookingRepository = new BookingRepository(store);
  const seats = new SeatService(store, clock);
  const tickets = new TicketService(store, bookingRepository, seats);
  const bookings = new BookingService(store, clock, bookingRepository, programme, seats, tickets, loyalty);

  if (members.isEmpty()) store.atomically(() => seed(members, programme, clock));
  return {
    config,
    clock,
    store,
    members,
    programme,
    reviews,
    loyalty,
    bookingRepository,
    seats,
    tickets,
    bookings,
  };
}
