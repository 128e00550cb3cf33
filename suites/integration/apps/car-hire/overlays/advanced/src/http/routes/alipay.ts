// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import formBody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import QRCode from 'qrcode';
import { z } from 'zod';
import { NOTIFY_PATH } from '../../alipay/client.ts';
import { bookingIn } from '../plugins/sessions.ts';

const notification = z.record(z.string(), z.string());

export async function alipayRoutes(app: FastifyInstance): Promise<void> {
  const { bookings, holds } = app.services;

  app.post('/api/bookings/:reference/alipay-hold', async (request) => {
    const link = await holds.start(bookingIn(request));
    const svg = await QRCode.toString(link, { type: 'svg' });
    return { link, image: `data:image/svg+xml,${encodeURIComponent(svg)}` };
  });

  app.post('/api/bookings/:reference/alipay-hold/refresh', async (request) => {
    const booking = bookingIn(request);
    await holds.refresh(booking);
    return bookings.file(booking);
  });

  // In a scope of its own, so that no other route takes a form from another site.
  app.register(async (scope) => {
    await scope.register(formBody);
    scope.post(NOTIFY_PATH, async (request, reply) => {
      const fields = notification.safeParse(request.body).data;
      return fields && holds.hear(fields) ? 'success' : reply.code(400).send('failure');
    });
  });
}
