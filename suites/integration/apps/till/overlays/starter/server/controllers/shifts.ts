import { Router } from 'express';
import { z } from 'zod';
import { COOKIE, signedIn, tokenIn } from '../middleware/identity.ts';
import { shifts } from '../repositories/shifts.ts';
import { staff } from '../repositories/staff.ts';
import { cashUp, expectedCash, shiftOf, startShift } from '../services/shift-work.ts';
import { signIn } from '../services/signing-in.ts';

export const shiftController = Router();

shiftController.post('/sign-in', (request, response) => {
  const { badge, pin } = z.object({ badge: z.string(), pin: z.string() }).parse(request.body);
  response.cookie(COOKIE, signIn(badge, pin), { httpOnly: true, sameSite: 'strict' }).json({});
});

shiftController.post('/sign-out', (request, response) => {
  staff.removeToken(tokenIn(request));
  response.clearCookie(COOKIE).json({});
});

shiftController.get('/me', (request, response) => {
  const person = signedIn(request);
  const shift = shifts.openFor(person.badge);
  response.json({ ...person, expectedCashFen: shift ? expectedCash(shift) : null });
});

shiftController.post('/shift', (request, response) => {
  const person = signedIn(request);
  const { floatFen } = z.object({ floatFen: z.int().nonnegative() }).parse(request.body);
  startShift(person, floatFen);
  response.status(201).json({});
});

shiftController.post('/shift/cash-up', (request, response) => {
  const shift = shiftOf(signedIn(request));
  const { countedFen } = z.object({ countedFen: z.int().nonnegative() }).parse(request.body);
  response.json(cashUp(shift, countedFen));
});
