import type { FastifyInstance } from 'fastify';
import { bookingIn, signedIn, staffOnly } from '../plugins/sessions.ts';
import * as schemas from '../schemas.ts';

export async function bookingRoutes(app: FastifyInstance): Promise<void> {
  const { billing, bookings, handovers } = app.services;
  const desk = { onRequest: staffOnly };

  app.get('/bookings', async (request) => bookings.of(signedIn(request)));

  app.post('/bookings', async (request, reply) => {
    const booking = bookings.reserve(signedIn(request), schemas.bookingRequest.parse(request.body));
    return reply.code(201).send(bookings.file(booking));
  });

  app.get('/bookings/:reference', async (request) => bookings.file(bookingIn(request)));

  app.post('/desk/bookings/:reference/extension', desk, async (request) => {
    const { endsAt } = schemas.extension.parse(request.body);
    return bookings.file(bookings.extend(bookingIn(request), endsAt));
  });

  app.post('/desk/bookings/:reference/return', desk, async (request) => {
    const { damage, ...readings } = schemas.returnReport.parse(request.body);
    return bookings.file(handovers.takeBack(bookingIn(request), signedIn(request), readings, damage));
  });

  app.post('/desk/bookings/:reference/charges', desk, async (request) => {
    const booking = bookingIn(request);
    billing.addCharge(booking, schemas.charge.parse(request.body));
    return bookings.file(booking);
  });

  app.post('/desk/bookings/:reference/charges/:id/forgiveness', desk, async (request) => {
    const booking = bookingIn(request);
    billing.forgive(booking, schemas.idParameter.parse(request.params).id);
    return bookings.file(booking);
  });
}
