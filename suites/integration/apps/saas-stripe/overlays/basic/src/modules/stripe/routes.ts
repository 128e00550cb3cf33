// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Hono } from 'hono';
import { authorise } from '../roles/permissions.ts';
import { startCheckout } from './checkout.ts';
import { verifiedEvent } from './client.ts';
import { takeEvent } from './events.ts';

export const stripeRoutes = new Hono();

stripeRoutes.post('/api/teams/:slug/checkout', async (context) => {
  return context.json({ url: await startCheckout(authorise(context, 'pay')) });
});

stripeRoutes.post('/api/stripe/webhook', async (context) => {
  const body = await context.req.text();
  await takeEvent(verifiedEvent(body, context.req.header('stripe-signature')));
  return context.json({ received: true });
});
