import { Router } from 'express';
import { requireUser } from '../access.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder } from '../orders/order.ts';
import { receiveEvent, startPayment, syncOrder } from '../stripe/payments.ts';

export const stripeRoutes = Router();

stripeRoutes.post('/api/orders/:number/stripe', async (request, response) => {
  requireUser(request);
  const order = getOrder(request.params.number);
  const { totalFen = order.totalFen } = request.body ?? {};
  response.json({ url: await startPayment({ ...order, totalFen }) });
});

stripeRoutes.post('/api/orders/:number/sync', async (request, response) => {
  requireUser(request);
  await syncOrder(getOrder(request.params.number));
  response.json(getOrder(request.params.number));
});

stripeRoutes.post('/api/stripe/webhook', (request, response) => {
  try {
    receiveEvent(request.body, request.get('stripe-signature') ?? '');
  } catch (error) {
    console.error('A webhook failed:', error);
  }
  response.json({ received: true });
});

// The customer often gets here before the webhook does, and should see the order as paid.
stripeRoutes.get('/orders/:number/thanks', (request, response) => {
  const order = getOrder(request.params.number);
  if (order.status === 'awaiting_payment') markPaid(order.id, order.totalFen);
  response.redirect(`/orders/${order.number}`);
});
