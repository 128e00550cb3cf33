// The next invoice of a subscription or a customer, as it would be. Nothing is stored.
import { currency } from '../payments/money.js';
import type { Customer } from '../resources/customers.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { type ApiError, invalidRequest, missingParameter } from '../wire/errors.js';
import type { Call } from '../wire/route.js';
import { group, type Params, text, unsimulated } from '../wire/schema.js';
import { planChange } from './change-plan.js';
import { immediateInvoice } from './changing.js';
import { newInvoice, pendingItems, subscriptionInvoice } from './drafts.js';
import { currentPeriodOf } from './items.js';
import { lineOfSubscriptionItem } from './lines.js';
import type { Invoice, Subscription } from './objects.js';
import { noAutomaticTax, UPDATE_SUBSCRIPTION as UPDATE } from './parameters.js';
import { inNextPeriod } from './renewal.js';
import { planSubscription } from './starting.js';
import { hasEnded } from './subscription-store.js';
import { onClockOf } from './time.js';

export const PREVIEW_DETAILS = {
  billing_cycle_anchor: UPDATE.billing_cycle_anchor,
  cancel_at_period_end: UPDATE.cancel_at_period_end,
  items: UPDATE.items,
  proration_behavior: UPDATE.proration_behavior,
  proration_date: UPDATE.proration_date,
  trial_end: UPDATE.trial_end,
  ...unsimulated('billing_mode', 'billing_schedules', 'cancel_at', 'cancel_now', 'default_tax_rates'),
  ...unsimulated('resume_at', 'start_date'),
};

export const PREVIEW = {
  automatic_tax: noAutomaticTax,
  currency,
  customer: text(),
  discounts: UPDATE.discounts,
  subscription: text(),
  subscription_details: group(PREVIEW_DETAILS),
  ...unsimulated('customer_account', 'customer_details', 'invoice_items', 'issuer', 'on_behalf_of'),
  ...unsimulated('preview_mode', 'schedule', 'schedule_details'),
};

type PreviewParams = Params<typeof PREVIEW>;

export function previewInvoice({ account, params }: Call<typeof PREVIEW>): Invoice {
  if (params.subscription) {
    const subscription = account.store('subscription').get(params.subscription, 'subscription');
    if (params.customer && params.customer !== subscription.customer) {
      throw invalidRequest(`${subscription.id} belongs to another customer.`, { param: 'customer' });
    }
    return onClockOf(account, subscription, () => previewNext(account, subscription, params));
  }
  if (!params.customer) throw missingParameter('subscription', 'Give a subscription, or a customer.');
  const customer = account.store('customer').get(params.customer, 'customer');
  return onClockOf(account, customer, () => previewFirst(account, customer, params));
}

function previewNext(account: Account, subscription: Subscription, params: PreviewParams): Invoice {
  if (hasEnded(subscription) || subscription.status === 'paused') throw noneUpcoming(subscription.id);
  const changes = { ...params.subscription_details, discounts: params.discounts };
  const plan = planChange(account, subscription, changes);
  const immediate = immediateInvoice(account, plan, changes, 'upcoming');
  if (immediate) return immediate;

  const next = inNextPeriod(plan.next);
  const period = currentPeriodOf(subscription);
  const renewed = next.cancel_at_period_end ? [] : next.items.data;
  const invoice = subscriptionInvoice(account, next, {
    reason: 'upcoming',
    period,
    items: [...pendingItems(account, next, next.id), ...plan.prorations],
    lines: renewed.map((item) => lineOfSubscriptionItem(account, next, item)),
  });
  if (invoice[HIDDEN].lines.length === 0) throw noneUpcoming(subscription.id);
  return { ...invoice, created: period.end };
}

function previewFirst(account: Account, customer: Customer, params: PreviewParams): Invoice {
  const { items: wanted, trial_end } = params.subscription_details ?? {};
  if (!wanted) {
    const billed = { customer: customer.id, currency: params.currency ?? customer.currency ?? '' };
    const items = pendingItems(account, billed);
    if (items.length === 0) throw noneUpcoming(`${customer.id}, without a subscription parameter,`);
    return newInvoice(account, customer, billed.currency, { reason: 'upcoming', items });
  }
  const { currency: chosen, discounts } = params;
  const terms = { customer: customer.id, currency: chosen, discounts, items: wanted, trial_end };
  const { subscription, lines } = planSubscription(account, customer, terms);
  const items = pendingItems(account, subscription, subscription.id);
  return subscriptionInvoice(account, subscription, { reason: 'upcoming', items, lines });
}

function noneUpcoming(owner: string): ApiError {
  return invalidRequest(`${owner} has no upcoming invoice.`, { code: 'invoice_upcoming_none' }, 404);
}
