import type { FastifyInstance } from 'fastify';
import { bookingIn, signedIn, staffOnly } from '../plugins/sessions.ts';
import * as schemas from '../schemas.ts';

export async function hireRoutes(app: FastifyInstance): Promise<void> {
  const { bookings, deposits, handovers, settlements } = app.services;
  const desk = { onRequest: staffOnly };

  app.put('/bookings/:reference/car', async (request) => {
    const { plate } = schemas.plateField.parse(request.body);
    return bookings.file(bookings.changeCar(bookingIn(request), plate));
  });

  app.post('/bookings/:reference/cancellation', async (request) => {
    return bookings.file(bookings.cancel(bookingIn(request)));
  });

  app.post('/desk/bookings/:reference/counter-deposit', desk, async (request) => {
    return bookings.file(deposits.takeAtCounter(bookingIn(request)));
  });

  app.delete('/desk/bookings/:reference/counter-deposit', desk, async (request) => {
    return bookings.file(deposits.undoAtCounter(bookingIn(request)));
  });

  app.post('/desk/bookings/:reference/collection', desk, async (request) => {
    const readings = schemas.readings.parse(request.body);
    return bookings.file(handovers.collect(bookingIn(request), signedIn(request), readings));
  });

  app.post('/desk/bookings/:reference/deductions', desk, async (request) => {
    const booking = bookingIn(request);
    settlements.deduct(booking, schemas.deduction.parse(request.body));
    return bookings.file(booking);
  });

  app.post('/desk/bookings/:reference/settlement', desk, async (request) => {
    const booking = bookingIn(request);
    settlements.settle(booking);
    return bookings.file(booking);
  });
}
