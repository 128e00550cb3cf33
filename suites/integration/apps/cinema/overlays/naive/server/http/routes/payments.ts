import formBody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import type { Fields } from '../../payments/alipay-client.ts';
import { found } from '../../problem.ts';
import { type BookingRoute, reachableBooking } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';

export function paymentRoutes(app: FastifyInstance, services: Services): void {
  app.register(formBody);

  app.post<BookingRoute>('/v1/bookings/:reference/payment', async (request) => ({
    orderString: services.payments.start(reachableBooking(services, request)),
  }));

  app.post<BookingRoute & { Body?: { resultStatus?: string } }>(
    '/v1/bookings/:reference/payment/check',
    async ({ params, body }) => {
      const booking = found(services.bookingRepository.byReference(params.reference), 'booking');
      await services.payments.check(booking, body?.resultStatus);
      return presentBooking(services, booking.id);
    },
  );

  app.post<{ Body: Fields }>('/v1/alipay/notifications', async ({ body }) => {
    try {
      services.payments.receive({ ...body });
    } catch (error) {
      console.error('Could not handle a notification:', error);
    }
    return 'success';
  });
}
