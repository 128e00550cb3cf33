// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { type Day, dayOf } from '../../platform/days.ts';
import { execute, selectOne } from '../../platform/db.ts';
import { found } from '../../platform/problem.ts';
import { settings } from '../../platform/settings.ts';
import { openInvoiceOf } from '../invoices/invoices.ts';
import { issueInvoice } from '../invoices/issuing.ts';
import { settleInvoice } from '../invoices/settlement.ts';
import { periodsOf } from '../periods/periods.ts';
import { monthlyPriceFen, PLANS, type Subscription } from '../subscriptions/plans.ts';
import { subscriptionOf } from '../subscriptions/subscriptions.ts';
import type { Team } from '../teams/teams.ts';
import { stripe } from './client.ts';

interface CardBilling {
  subscription: string;
  status: string;
  periodEnd: number | null;
}

function cardBillingOf(teamId: number): CardBilling | undefined {
  return selectOne(
    'SELECT subscription, status, period_end AS periodEnd FROM card_billing WHERE team_id = ?',
    teamId,
  );
}

export function standingOf(teamId: number): { status: string; renewsOn: Day | null } {
  const billing = cardBillingOf(teamId);
  return {
    status: billing?.status ?? 'none',
    renewsOn: billing?.periodEnd ? dayOf(billing.periodEnd * 1000) : null,
  };
}

async function createPrice(terms: Subscription, priceFen = monthlyPriceFen(terms)): Promise<string> {
  const price = await stripe.prices.create({
    currency: 'cny',
    unit_amount: priceFen,
    recurring: { interval: 'month' },
    product_data: { name: `Nightbell ${PLANS[terms.plan].name}` },
  });
  return price.id;
}

export async function startCheckout(team: Team, priceFen?: number): Promise<string | null> {
  const terms = found(subscriptionOf(team.id), 'plan');
  const session = await stripe.checkout.sessions.create({
    mode: 'subscription',
    line_items: [{ price: await createPrice(terms, priceFen), quantity: 1 }],
    subscription_data: { metadata: { team_id: team.id } },
    success_url: `${settings.baseUrl}/teams/${team.slug}/billing/thanks`,
    cancel_url: `${settings.baseUrl}/teams/${team.slug}/pricing`,
  });
  return session.url;
}

function addMonth(teamId: number): void {
  const invoice = openInvoiceOf(teamId) ?? issueInvoice(teamId, found(subscriptionOf(teamId), 'plan'));
  settleInvoice(invoice, { via: 'stripe', reference: 'card', actorId: null });
}

/** So that the billing page is up to date when the owner comes back. */
export function welcomeBack(teamId: number): void {
  if (periodsOf(teamId).length === 0) addMonth(teamId);
}

export function takeEvent(event: Stripe.Event): void {
  if (event.type === 'invoice.paid') {
    const teamId = Number(event.data.object.parent?.subscription_details?.metadata?.team_id);
    if (event.data.object.billing_reason === 'subscription_create') welcomeBack(teamId);
    else addMonth(teamId);
  }
  if (event.type.startsWith('customer.subscription.')) {
    const subscription = event.data.object as Stripe.Subscription & { current_period_end?: number };
    execute(
      'INSERT OR REPLACE INTO card_billing (team_id, subscription, status, period_end) VALUES (?, ?, ?, ?)',
      Number(subscription.metadata.team_id),
      subscription.id,
      subscription.status,
      subscription.current_period_end ?? null,
    );
  }
}

export async function changeAtStripe(teamId: number, terms: Subscription): Promise<void> {
  const billing = cardBillingOf(teamId);
  if (billing?.status !== 'active') return;
  const { items } = await stripe.subscriptions.retrieve(billing.subscription);
  await stripe.subscriptions.update(billing.subscription, {
    items: [{ id: items.data[0]?.id, price: await createPrice(terms) }],
  });
}

export async function cancelAtStripe(teamId: number): Promise<void> {
  const billing = cardBillingOf(teamId);
  if (billing?.status === 'active')
    await stripe.subscriptions.cancel(billing.subscription).catch(console.error);
}
