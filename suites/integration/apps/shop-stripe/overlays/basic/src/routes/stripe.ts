// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireOwnOrder } from '../access.ts';
import { verifiedEvent } from '../stripe/events.ts';
import { receiveEvent, startPayment } from '../stripe/payments.ts';

export const stripeRoutes = Router();

stripeRoutes.post('/api/orders/:number/stripe', async (request, response) => {
  const order = requireOwnOrder(request);
  response.json({ url: await startPayment(order) });
});

stripeRoutes.post('/api/stripe/webhook', (request, response) => {
  receiveEvent(verifiedEvent(request.body, request.get('stripe-signature') ?? ''));
  response.json({ received: true });
});
