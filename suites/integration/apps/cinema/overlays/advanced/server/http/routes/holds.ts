// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { type BookingRoute, reachableBooking, requireStaff } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';
import { SEATS, withBody } from '../schemas.ts';

export function holdRoutes(app: FastifyInstance, services: Services): void {
  /** Each of these changes can leave a trade open that would no longer buy anything. */
  async function afterChange(id: number): Promise<object> {
    await services.payments.check({ id });
    return presentBooking(services, id);
  }

  app.put<BookingRoute & { Body: { seats: string[] } }>(
    '/v1/bookings/:reference/seats',
    withBody({ seats: SEATS }),
    async (request) => {
      const { id } = reachableBooking(services, request);
      services.bookings.reseat(id, request.body.seats);
      return afterChange(id);
    },
  );

  app.post<BookingRoute>('/v1/bookings/:reference/release', async (request) => {
    const { id } = reachableBooking(services, request);
    services.bookings.release(id);
    return afterChange(id);
  });

  app.post<BookingRoute>('/v1/staff/bookings/:reference/cash-sale', async (request) => {
    requireStaff(services, request);
    const { id } = reachableBooking(services, request);
    services.bookings.confirm(id, 'cash');
    return afterChange(id);
  });
}
