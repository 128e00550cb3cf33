import { Router } from 'express';
import { z } from 'zod';
import { manager, signedIn } from '../middleware/identity.ts';
import { billFor, billWithId } from '../services/bill.ts';
import { refundCash } from '../services/refunding.ts';
import { shiftOf } from '../services/shift-work.ts';
import { takeCash } from '../services/tendering.ts';

export const cashController = Router();

cashController.post('/bills/:ref/cash', (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  const { givenFen } = z.object({ givenFen: z.int().positive() }).parse(request.body);
  const changeFen = takeCash(bill, givenFen);
  response.json({ ...billWithId(bill.id), changeFen });
});

cashController.post('/bills/:ref/cash/refunds', (request, response) => {
  const person = manager(request);
  const bill = billFor(person, request.params.ref);
  const { amountFen } = z.object({ amountFen: z.int().positive() }).parse(request.body);
  refundCash(bill, amountFen, shiftOf(person));
  response.json(billWithId(bill.id));
});
