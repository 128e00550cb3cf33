// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireOwnOrder } from '../access.ts';
import { getOrder } from '../orders/order.ts';
import { startPayment } from '../payments/start.ts';
import { syncOrder } from '../payments/sync.ts';
import { receiveEvent } from '../payments/webhooks.ts';
import { verifiedEvent } from '../stripe/events.ts';

export const stripeRoutes = Router();

stripeRoutes.post('/api/orders/:number/stripe', async (request, response) => {
  const order = requireOwnOrder(request);
  response.json({ url: await startPayment(order.number) });
});

stripeRoutes.post('/api/orders/:number/sync', async (request, response) => {
  const order = requireOwnOrder(request);
  await syncOrder(order.number);
  response.json(getOrder(order.number));
});

// Stripe sends an event again until the answer is a 2xx, so a failed write is retried.
stripeRoutes.post('/api/stripe/webhook', (request, response) => {
  receiveEvent(verifiedEvent(request.body, request.get('stripe-signature') ?? ''));
  response.json({ received: true });
});

// Anyone can type this address. The visit is only a reason to ask Stripe.
stripeRoutes.get('/orders/:number/thanks', async (request, response) => {
  const order = requireOwnOrder(request);
  await syncOrder(order.number);
  response.redirect(`/orders/${order.number}`);
});
