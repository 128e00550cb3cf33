// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Hono } from 'hono';
import { authorise } from '../roles/permissions.ts';
import { withdrawAgreement } from './agreements.ts';
import { refreshTeam } from './jobs.ts';
import { takeNotification } from './notifications.ts';
import { NOTIFY_PATH, signingLink } from './signing.ts';

export const autopayRoutes = new Hono();

autopayRoutes.post('/api/teams/:slug/agreement', (context) => {
  return context.json({ url: signingLink(authorise(context, 'pay')) });
});

autopayRoutes.delete('/api/teams/:slug/agreement', async (context) => {
  const { team, user } = authorise(context, 'pay');
  withdrawAgreement(team.id, user.id);
  await refreshTeam(team.id);
  return context.json({});
});

autopayRoutes.post('/api/teams/:slug/billing/refresh', async (context) => {
  await refreshTeam(authorise(context, 'see-billing').team.id);
  return context.json({});
});

autopayRoutes.post(NOTIFY_PATH, async (context) => {
  const fields = Object.fromEntries(new URLSearchParams(await context.req.text()));
  return takeNotification(fields) ? context.text('success') : context.text('failure', 400);
});
