// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Hono } from 'hono';
import { authorise } from '../roles/permissions.ts';
import { teamBySlug } from '../teams/teams.ts';
import { refresh, standingOf, startCheckout, takeEvent, welcomeBack } from './service.ts';

export const stripeRoutes = new Hono();

stripeRoutes.post('/api/teams/:slug/checkout', async (context) => {
  const { team } = authorise(context, 'view');
  const { priceFen } = await context.req.json().catch(() => ({}));
  return context.json({ url: await startCheckout(team, priceFen) });
});

stripeRoutes.post('/api/teams/:slug/billing/refresh', async (context) => {
  const team = teamBySlug(context.req.param('slug'));
  await refresh(team.id);
  return context.json({ stripe: standingOf(team.id) });
});

stripeRoutes.get('/teams/:slug/billing/thanks', (context) => {
  const team = teamBySlug(context.req.param('slug'));
  welcomeBack(team.id);
  return context.redirect(`/teams/${team.slug}/billing`);
});

stripeRoutes.post('/api/stripe/webhook', async (context) => {
  takeEvent(await context.req.json());
  return context.json({ received: true });
});
