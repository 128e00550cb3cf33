// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { type Day, dayOf } from '../../platform/days.ts';
import { execute, selectOne } from '../../platform/db.ts';
import { found } from '../../platform/problem.ts';
import { settings } from '../../platform/settings.ts';
import { openInvoiceOf } from '../invoices/invoices.ts';
import { issueInvoice } from '../invoices/issuing.ts';
import { settleInvoice } from '../invoices/settlement.ts';
import { forgetEntitlement } from '../periods/entitlement.ts';
import { periodsOf } from '../periods/periods.ts';
import { monthlyPriceFen, PLANS, type Subscription } from '../subscriptions/plans.ts';
import { cancelSubscription, subscriptionOf } from '../subscriptions/subscriptions.ts';
import type { Team } from '../teams/teams.ts';
import { stripe } from './client.ts';

interface CardBilling {
  subscription: string;
  status: string;
  periodEnd: number | null;
}

function cardBillingOf(teamId: number): CardBilling | undefined {
  return selectOne(
    `SELECT stripe_id AS subscription, status, period_end AS periodEnd FROM stripe_subscriptions
     WHERE team_id = ? ORDER BY id DESC`,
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

function addMonth(teamId: number, reference: string): void {
  const invoice = openInvoiceOf(teamId) ?? issueInvoice(teamId, found(subscriptionOf(teamId), 'plan'));
  settleInvoice(invoice, { via: 'stripe', reference, actorId: null });
}

/** So that the billing page is up to date when the owner comes back. */
export function welcomeBack(teamId: number): void {
  if (periodsOf(teamId).length === 0) addMonth(teamId, 'card');
}

function takeInvoice(invoice: Stripe.Invoice): void {
  const teamId = Number(invoice.parent?.subscription_details?.metadata?.team_id);
  const isFirst = invoice.billing_reason === 'subscription_create';
  if (isFirst && periodsOf(teamId).length > 0) return;
  addMonth(teamId, invoice.id);
  // A first invoice has no period of its own.
  const period = (isFirst && invoice.lines.data[0]?.period) || {
    start: invoice.period_start,
    end: invoice.period_end,
  };
  execute(
    `UPDATE paid_periods SET first_day = ?, last_day = ?
     WHERE invoice_id = (SELECT max(id) FROM invoices WHERE team_id = ?)`,
    dayOf(period.start * 1000),
    dayOf(period.end * 1000),
    teamId,
  );
  forgetEntitlement(teamId);
}

function takeSubscription(subscription: Stripe.Subscription & { current_period_end?: number }): void {
  execute(
    'INSERT OR REPLACE INTO stripe_subscriptions (team_id, stripe_id, status, period_end) VALUES (?, ?, ?, ?)',
    Number(subscription.metadata.team_id),
    subscription.id,
    subscription.status,
    subscription.current_period_end ?? null,
  );
}

export function takeEvent(event: Stripe.Event): void {
  switch (event.type) {
    case 'checkout.session.completed':
      welcomeBack(Number(event.data.object.metadata?.team_id));
      break;
    case 'invoice.finalized':
      takeInvoice(event.data.object);
      break;
    case 'customer.subscription.created':
    case 'customer.subscription.updated':
      takeSubscription(event.data.object);
      break;
    case 'customer.subscription.deleted':
      cancelSubscription(Number(event.data.object.metadata.team_id), null);
      break;
  }
}

export async function refresh(teamId: number): Promise<void> {
  const billing = cardBillingOf(teamId);
  if (billing) takeSubscription(await stripe.subscriptions.retrieve(billing.subscription));
}

export async function changeAtStripe(teamId: number, terms: Subscription): Promise<void> {
  const billing = cardBillingOf(teamId);
  if (billing?.status !== 'active') return;
  const { items } = await stripe.subscriptions.retrieve(billing.subscription);
  await stripe.subscriptions.update(billing.subscription, {
    items: [{ id: items.data[0]?.id, price: await createPrice(terms) }],
  });
  execute('UPDATE paid_periods SET seats = ? WHERE team_id = ?', terms.seats, teamId);
  forgetEntitlement(teamId);
}

export async function cancelAtStripe(teamId: number): Promise<void> {
  const billing = cardBillingOf(teamId);
  if (billing?.status === 'active')
    await stripe.subscriptions.cancel(billing.subscription).catch(console.error);
}
