// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { toFen } from '../../payments/formats.ts';
import { Problem } from '../../problem.ts';
import { type BookingRoute, reachableBooking, requireStaff } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';
import { TEXT, withBody } from '../schemas.ts';

export function refundRoutes(app: FastifyInstance, services: Services): void {
  app.post<BookingRoute & { Body: { amount: string; requestId: string; reason: string } }>(
    '/v1/staff/bookings/:reference/refunds',
    withBody({ amount: TEXT, requestId: TEXT, reason: TEXT }),
    async (request) => {
      requireStaff(services, request);
      const booking = reachableBooking(services, request);
      const { amount, requestId, reason } = request.body;
      const amountFen = toFen(amount);
      if (!amountFen)
        throw new Problem(400, 'The amount must be yuan above zero, with at most two decimals.');
      await services.refunds.refund(booking, requestId, amountFen, reason);
      return presentBooking(services, booking.id);
    },
  );

  app.post<{ Params: { reference: string; seat: string } }>(
    '/v1/bookings/:reference/seats/:seat/return',
    async (request) => {
      const ownBooking = reachableBooking(services, request);
      await services.refunds.returnTicket(ownBooking, request.params.seat);
      return presentBooking(services, ownBooking.id);
    },
  );
}
