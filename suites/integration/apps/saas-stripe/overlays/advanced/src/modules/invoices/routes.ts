// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Hono } from 'hono';
import { creditOf } from '../credit/credit.ts';
import { entitlementOf } from '../periods/entitlement.ts';
import { authorise } from '../roles/permissions.ts';
import { standingOf } from '../stripe/mirror.ts';
import { subscriptionOf } from '../subscriptions/subscriptions.ts';
import { invoicesOf } from './invoices.ts';
import { billingPage } from './page.ts';

export const invoiceRoutes = new Hono();

invoiceRoutes.get('/api/teams/:slug/billing', (context) => {
  const { team } = authorise(context, 'see-billing');
  return context.json({
    subscription: subscriptionOf(team.id) ?? null,
    entitlement: entitlementOf(team.id),
    stripe: standingOf(team.id),
    creditFen: creditOf(team.id),
    invoices: invoicesOf(team.id),
  });
});

invoiceRoutes.get('/teams/:slug/billing', (context) =>
  context.html(billingPage(authorise(context, 'see-billing'))),
);
