import { Router } from 'express';
import { requireUser } from '../access.ts';
import { getOrder } from '../orders/order.ts';
import { refundOrder } from '../stripe/refunds.ts';

export const refundRoutes = Router();

refundRoutes.post('/api/staff/orders/:number/refunds', async (request, response) => {
  requireUser(request);
  const { amount, reason = 'Refund' } = request.body;
  await refundOrder(getOrder(request.params.number), amount, reason);
  response.json(getOrder(request.params.number));
});
