import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { found } from '../../problem.ts';
import { type BookingRoute, reachableBooking, signedIn } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';
import { TEXT, withBody } from '../schemas.ts';

export function refundRoutes(app: FastifyInstance, services: Services): void {
  app.post<BookingRoute & { Body: { amount: string; requestId: string; reason: string } }>(
    '/v1/staff/bookings/:reference/refunds',
    withBody({ amount: TEXT, requestId: TEXT, reason: TEXT }),
    async (request) => {
      const booking = reachableBooking(services, request);
      await services.refunds.refund(
        booking,
        Math.round(Number(request.body.amount) * 100),
        request.body.reason,
      );
      return presentBooking(services, booking.id);
    },
  );

  app.post<{ Params: { reference: string; seat: string } }>(
    '/v1/bookings/:reference/seats/:seat/return',
    async (request) => {
      signedIn(services, request);
      const booking = found(services.bookingRepository.byReference(request.params.reference), 'booking');
      await services.refunds.returnTicket(booking, request.params.seat);
      return presentBooking(services, booking.id);
    },
  );
}
