import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { type BookingRoute, reachableBooking, signedIn } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';
import { SEATS, wholeNumber, withBody } from '../schemas.ts';

export function bookingRoutes(app: FastifyInstance, services: Services): void {
  app.post<{ Body: { screeningId: number; seats: string[] } }>(
    '/v1/bookings',
    withBody({ screeningId: wholeNumber(1), seats: SEATS }),
    async (request, reply) => {
      const { screeningId, seats } = request.body;
      const { id } = services.bookings.hold(signedIn(services, request), screeningId, seats);
      return reply.code(201).send(presentBooking(services, id));
    },
  );

  app.get('/v1/bookings', async (request) => {
    const bookings = services.bookingRepository.ofMember(signedIn(services, request).id);
    return bookings.map(({ id }) => presentBooking(services, id));
  });

  app.get<BookingRoute>('/v1/bookings/:reference', async (request) =>
    presentBooking(services, reachableBooking(services, request).id),
  );
}
