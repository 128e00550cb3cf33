// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FastifyInstance } from 'fastify';
import type { Booking } from '../../domain/booking.ts';
import { Problem } from '../../domain/problem.ts';
import type { BookingFile } from '../../services/booking-service.ts';
import { bookingIn, signedIn, staffOnly } from '../plugins/sessions.ts';
import * as schemas from '../schemas.ts';

export async function hireRoutes(app: FastifyInstance): Promise<void> {
  const { bookings, deposits, handovers, holds, settlements } = app.services;
  const desk = { onRequest: staffOnly };

  async function followedUp(booking: Booking): Promise<BookingFile> {
    await holds.followUp(booking.id);
    return bookings.file(booking);
  }

  app.put('/bookings/:reference/car', async (request) => {
    const { plate } = schemas.plateField.parse(request.body);
    return followedUp(bookings.changeCar(bookingIn(request), plate));
  });

  app.post('/bookings/:reference/cancellation', async (request) => {
    return followedUp(bookings.cancel(bookingIn(request)));
  });

  app.post('/desk/bookings/:reference/counter-deposit', desk, async (request) => {
    return followedUp(deposits.takeAtCounter(bookingIn(request)));
  });

  app.delete('/desk/bookings/:reference/counter-deposit', desk, async (request) => {
    return bookings.file(deposits.undoAtCounter(bookingIn(request)));
  });

  app.post('/desk/bookings/:reference/collection', desk, async (request) => {
    const readings = schemas.readings.parse(request.body);
    const booking = bookingIn(request);
    if (!(await holds.recheck(booking)))
      throw new Problem('unavailable', 'Alipay cannot confirm the deposit just now.');
    return bookings.file(handovers.collect(booking, signedIn(request), readings));
  });

  app.post('/desk/bookings/:reference/deductions', desk, async (request) => {
    const booking = bookingIn(request);
    const deduction = schemas.deduction.parse(request.body);
    settlements.deduct(booking, deduction);
    const file = await followedUp(booking);
    if (!settlements.deducted(booking, deduction.requestId))
      throw new Problem('conflict', 'Alipay refused this deduction.');
    return file;
  });

  app.post('/desk/bookings/:reference/settlement', desk, async (request) => {
    const booking = bookingIn(request);
    settlements.settle(booking);
    return followedUp(booking);
  });
}
