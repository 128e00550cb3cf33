// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { z } from 'zod';
import { PAYMENT_CODE, withoutPaymentCodes } from '../alipay/payment-code.ts';
import { toFen } from '../alipay/yuan.ts';
import { manager, signedIn } from '../middleware/identity.ts';
import { Problem } from '../problem.ts';
import { refundToAlipay } from '../services/alipay-refunding.ts';
import { billFor, billWithId } from '../services/bill.ts';
import { checkOnBill, stopWaiting } from '../services/charge-results.ts';
import { chargePaymentCode } from '../services/charging.ts';

const chargeSchema = z.object({
  paymentCode: z.string().regex(PAYMENT_CODE, 'That is not an Alipay payment code.'),
});

const refundSchema = z.object({
  amount: z.string(),
  requestId: z.string().min(1).max(100),
  reason: z.string().max(200).default(''),
});

async function requireStopped(billId: number): Promise<void> {
  if (!(await stopWaiting(billId)))
    throw new Problem(503, 'Alipay has yet to confirm that the payment is off.');
}

export const alipayController = Router();

alipayController.post('/bills/:ref/alipay', async (request, response) => {
  const bill = billFor(signedIn(request), request.params.ref);
  await chargePaymentCode(bill.id, chargeSchema.parse(request.body).paymentCode);
  response.json(billWithId(bill.id));
});

alipayController.post('/bills/:ref/alipay/check', async (request, response) => {
  const { id } = billFor(signedIn(request), request.params.ref);
  await checkOnBill(id);
  response.json(billWithId(id));
});

alipayController.post('/bills/:ref/alipay/stop', async (request, response) => {
  const { id } = billFor(signedIn(request), request.params.ref);
  await requireStopped(id);
  response.json(billWithId(id));
});

alipayController.post('/bills/:ref/alipay/refunds', async (request, response) => {
  const { id } = billFor(manager(request), request.params.ref);
  const { amount, requestId, reason } = refundSchema.parse(request.body);
  const amountFen = toFen(amount);
  if (!amountFen) throw new Problem(400, 'Give an amount such as 12.50.');
  await refundToAlipay(id, { amountFen, requestId, reason: withoutPaymentCodes(reason) });
  response.json(billWithId(id));
});

// These two run before the bill controller's routes of the same paths.

alipayController.post('/bills/:ref/void', async (request, _response, next) => {
  await requireStopped(billFor(signedIn(request), request.params.ref).id);
  next();
});

alipayController.post('/bills/:ref/lines', (request, _response, next) => {
  if (PAYMENT_CODE.test(String(request.body?.barcode)))
    throw new Problem(400, 'That is a payment code, not a product.');
  next();
});
