import formBody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import QRCode from 'qrcode';
import { bookingIn } from '../plugins/sessions.ts';

interface ByReference {
  Params: { reference: string };
}

export async function alipayRoutes(app: FastifyInstance): Promise<void> {
  const { bookings, holds } = app.services;
  await app.register(formBody);

  app.post('/api/bookings/:reference/alipay-hold', async (request) => {
    const link = await holds.start(bookingIn(request));
    return { link, image: await QRCode.toDataURL(link, { width: 280 }) };
  });

  app.post<ByReference>('/api/bookings/:reference/alipay-hold/refresh', async (request) => {
    const booking = bookings.find(request.params.reference);
    await holds.refresh(booking);
    return bookings.file(booking);
  });

  // Accounts call this for a deposit that is still frozen after its booking has ended.
  app.post<ByReference>('/api/bookings/:reference/alipay-hold/release', async (request) => {
    await holds.release(bookings.find(request.params.reference));
    return { released: true };
  });

  app.post<{ Body: Record<string, string> }>('/alipay/notifications', async (request) => {
    holds.hear(request.body);
    return 'success';
  });
}
