// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { atomically } from '../../platform/db.ts';
import { cancelSubscription, followCardBilling } from '../subscriptions/subscriptions.ts';
import { book } from './booking.ts';
import { stripe } from './client.ts';
import { customerOf } from './customers.ts';
import { inForce, mirror } from './mirror.ts';
import { termsOf } from './prices.ts';

const ALL = { limit: 10_000 };

/** Brings a team's records into line with what Stripe says now. Call it in the team's turn. */
export async function catchUp(teamId: number): Promise<void> {
  const customer = customerOf(teamId);
  if (!customer) return;
  const [subscriptions, invoices] = await Promise.all([
    stripe().subscriptions.list({ customer, status: 'all', limit: 100 }).autoPagingToArray(ALL),
    stripe().invoices.list({ customer, status: 'paid', limit: 100 }).autoPagingToArray(ALL),
  ]);
  atomically(() => {
    const before = inForce(teamId);
    for (const subscription of subscriptions.toReversed()) mirror(teamId, subscription);
    const current = inForce(teamId);
    const terms = current && termsOf(current.priceId);
    if (terms) followCardBilling(teamId, terms);
    if (before && !current) cancelSubscription(teamId, null);
    for (const invoice of invoices.toReversed()) book(teamId, invoice);
  });
}
