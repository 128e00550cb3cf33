import { Hono } from 'hono';
import { execute } from '../../platform/db.ts';
import { openInvoiceOf } from '../invoices/invoices.ts';
import { authorise } from '../roles/permissions.ts';
import { teamBySlug } from '../teams/teams.ts';
import { charge, handleNotification, markPaid, signingLink } from './service.ts';

export const autopayRoutes = new Hono();

autopayRoutes.post('/api/teams/:slug/agreement', (context) => {
  return context.json({ url: signingLink(authorise(context, 'view').team) });
});

autopayRoutes.delete('/api/teams/:slug/agreement', (context) => {
  const { team } = authorise(context, 'view');
  execute("UPDATE agreements SET status = 'ended' WHERE team_id = ?", team.id);
  return context.json({});
});

autopayRoutes.post('/api/teams/:slug/billing/refresh', async (context) => {
  const invoice = openInvoiceOf(teamBySlug(context.req.param('slug')).id);
  if (invoice) await charge(invoice);
  return context.json({});
});

// For sales demos.
autopayRoutes.post('/api/teams/:slug/billing/demo-payment', (context) => {
  const invoice = openInvoiceOf(authorise(context, 'pay').team.id);
  if (invoice) markPaid(invoice);
  return context.json({});
});

autopayRoutes.post('/api/alipay/notify', async (context) => {
  handleNotification(Object.fromEntries(new URLSearchParams(await context.req.text())));
  return context.text('success');
});

// Alipay's console wanted an address that answers.
autopayRoutes.post('/api/alipay/gateway', (context) => context.text('success'));
