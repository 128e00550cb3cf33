// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireStaff } from '../access.ts';
import { Input } from '../input.ts';
import { getOrder } from '../orders/order.ts';
import { requestRefund } from '../refunds/request.ts';

export const refundRoutes = Router();

refundRoutes.post('/api/staff/orders/:number/refunds', async (request, response) => {
  requireStaff(request);
  const order = getOrder(request.params.number);
  const input = new Input(request.body);
  const refund = await requestRefund(order.id, {
    amountFen: input.yuanAsFen('amount'),
    requestId: input.text('requestId', 256),
    reason: input.has('reason') ? input.text('reason', 256) : 'Refund',
  });
  response.status(refund.status === 'made' ? 200 : 202);
  response.json({ ...getOrder(order.number), refundStatus: refund.status });
});
