import type { Services } from '../container.ts';

/** The booking as it is now. */
export function presentBooking(services: Services, id: number): object {
  const booking = services.bookingRepository.byId(id);
  const screening = services.programme.screening(booking.screeningId);
  return {
    ...booking,
    film: services.programme.film(screening.filmId).title,
    hall: screening.hall,
    startsAt: screening.startsAt,
    seats: services.seats.of(booking),
    tickets: services.tickets.of(booking),
    points: services.loyalty.earnedBy(booking),
    paymentState: services.payments.stateOf(booking),
  };
}
