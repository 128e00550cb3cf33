// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Hono } from 'hono';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { openInvoiceOf } from '../invoices/invoices.ts';
import { authorise } from '../roles/permissions.ts';
import { cancelAtStripe, changeAtStripe } from '../stripe/service.ts';
import { pricingPage } from './page.ts';
import { cancelSubscription, changeSubscription } from './subscriptions.ts';

const choice = z.object({ plan: z.enum(['crew', 'fleet']), seats: z.int().min(1).max(500) });

export const subscriptionRoutes = new Hono();

subscriptionRoutes.put('/api/teams/:slug/subscription', async (context) => {
  const { team, user } = authorise(context, 'pay');
  const subscription = await readBody(context, choice);
  await changeAtStripe(team.id, subscription);
  changeSubscription(team.id, user.id, subscription);
  return context.json({ subscription, invoice: openInvoiceOf(team.id) ?? null });
});

subscriptionRoutes.delete('/api/teams/:slug/subscription', async (context) => {
  const { team, user } = authorise(context, 'pay');
  await cancelAtStripe(team.id);
  cancelSubscription(team.id, user.id);
  return context.json({ subscription: null });
});

subscriptionRoutes.get('/teams/:slug/pricing', (context) =>
  context.html(pricingPage(authorise(context, 'see-billing'))),
);
