import { Router } from 'express';
import { z } from 'zod';
import { signedIn } from '../middleware/identity.ts';
import { bills } from '../repositories/bills.ts';
import { billFor, billWithId, billWithRef } from '../services/bill.ts';
import { openBill, park, recall, requireVoidable, ringUp, voidLine } from '../services/ringing-up.ts';
import { shiftOf } from '../services/shift-work.ts';
import { voidBill } from '../services/voiding.ts';

const scanSchema = z.object({
  barcode: z.string().min(1),
  quantity: z.int().min(1).max(999).default(1),
  grams: z.int().min(1).max(50_000).optional(),
});

export const billController = Router();

billController.get('/bills', (request, response) => {
  const { badge } = signedIn(request);
  response.json(bills.unfinished().filter((bill) => bill.badge === badge || bill.parkedAt !== null));
});

billController.post('/bills', (request, response) => {
  response.status(201).json(openBill(shiftOf(signedIn(request))));
});

billController.get('/bills/:ref', (request, response) => {
  response.json(billFor(signedIn(request), request.params.ref));
});

billController.post('/bills/:ref/lines', (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  ringUp(bill, scanSchema.parse(request.body));
  response.json(billWithId(bill.id));
});

billController.post('/bills/:ref/lines/:lineId/void', (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  voidLine(bill, Number(request.params.lineId));
  response.json(billWithId(bill.id));
});

billController.post('/bills/:ref/park', (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  park(bill);
  response.json(billWithId(bill.id));
});

billController.post('/bills/:ref/recall', (request, response) => {
  const shift = shiftOf(signedIn(request));
  const bill = billWithRef(request.params.ref);
  recall(bill, shift);
  response.json(billWithId(bill.id));
});

billController.post('/bills/:ref/void', (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  requireVoidable(bill);
  voidBill(bill.id);
  response.json(billWithId(bill.id));
});
