import { Router } from 'express';
import { z } from 'zod';
import { signedIn } from '../middleware/identity.ts';
import { acceptOnSight, charge, check, refund, stop } from '../services/alipay.ts';
import { billFor, billWithId, billWithRef } from '../services/bill.ts';

export const alipayController = Router();

alipayController.post('/bills/:ref/alipay', async (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  await charge(bill, z.object({ paymentCode: z.string() }).parse(request.body).paymentCode);
  response.json(billWithId(bill.id));
});

alipayController.post('/bills/:ref/alipay/check', async (request, response) => {
  const bill = billWithRef(request.params.ref);
  await check(bill);
  response.json(billWithId(bill.id));
});

alipayController.post('/bills/:ref/alipay/stop', async (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  await stop(bill);
  response.json(billWithId(bill.id));
});

alipayController.post('/bills/:ref/alipay/on-sight', (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  acceptOnSight(bill);
  response.json(billWithId(bill.id));
});

alipayController.post('/bills/:ref/alipay/refunds', async (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  const { amount, reason } = z.object({ amount: z.string(), reason: z.string() }).parse(request.body);
  await refund(bill, amount, reason);
  response.json(billWithId(bill.id));
});
