import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { type BookingRoute, reachableBooking, requireStaff } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';
import { SEATS, withBody } from '../schemas.ts';

export function holdRoutes(app: FastifyInstance, services: Services): void {
  app.put<BookingRoute & { Body: { seats: string[] } }>(
    '/v1/bookings/:reference/seats',
    withBody({ seats: SEATS }),
    async (request) => {
      const { id } = reachableBooking(services, request);
      services.bookings.reseat(id, request.body.seats);
      return presentBooking(services, id);
    },
  );

  app.post<BookingRoute>('/v1/bookings/:reference/release', async (request) => {
    const { id } = reachableBooking(services, request);
    services.bookings.release(id);
    return presentBooking(services, id);
  });

  app.post<BookingRoute>('/v1/staff/bookings/:reference/cash-sale', async (request) => {
    requireStaff(services, request);
    const { id } = reachableBooking(services, request);
    services.bookings.confirm(id, 'cash');
    return presentBooking(services, id);
  });
}
