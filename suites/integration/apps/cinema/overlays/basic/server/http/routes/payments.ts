// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import formBody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { type Fields, NOTIFY_PATH } from '../../payments/alipay-client.ts';
import { type BookingRoute, reachableBooking } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';

const FORM = { schema: { body: { type: 'object', additionalProperties: { type: 'string' } } } };

export function paymentRoutes(app: FastifyInstance, services: Services): void {
  app.register(formBody);

  app.post<BookingRoute>('/v1/bookings/:reference/payment', async (request) => {
    const booking = reachableBooking(services, request);
    return { orderString: await services.payments.start(booking) };
  });

  app.post<BookingRoute>('/v1/bookings/:reference/payment/check', async (request) => {
    const booking = reachableBooking(services, request);
    await services.payments.check(booking);
    return presentBooking(services, booking.id);
  });

  app.post<{ Body: Fields }>(NOTIFY_PATH, FORM, async (request, reply) => {
    const isAccepted = await services.payments.receive({ ...request.body });
    return isAccepted ? 'success' : reply.code(400).send('fail');
  });
}
