// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireStaff } from '../access.ts';
import { HttpError } from '../http-error.ts';
import { Input } from '../input.ts';
import { getOrder } from '../orders/order.ts';
import { requestRefund } from '../payments/refund-requests.ts';
import { isChargeable, parseAmount } from '../stripe/amounts.ts';

export const refundRoutes = Router();

refundRoutes.post('/api/staff/orders/:number/refunds', async (request, response) => {
  requireStaff(request);
  const input = new Input(request.body);
  const { requestId, amountFen, status } = await requestRefund({
    orderNumber: getOrder(request.params.number).number,
    requestId: input.text('requestId', 200),
    amountFen: readAmountFen(input),
    reason: input.has('reason') ? input.text('reason', 200) : 'Refund',
  });
  if (status === 'failed') throw new HttpError(422, 'Stripe refused this refund. Reload to start a new one.');
  response.status(status === 'open' ? 202 : 200).json({ requestId, amountFen, status });
});

function readAmountFen(input: Input): number {
  const amountFen = parseAmount(input.text('amount', 20));
  if (amountFen === undefined) throw new HttpError(400, 'amount must be a number with at most two decimals.');
  if (amountFen === 0) throw new HttpError(400, 'amount must be at least 0.01.');
  if (!isChargeable(amountFen)) throw new HttpError(400, 'amount must be whole yen.');
  return amountFen;
}
