// How a subscription begins.
import { customersMethod } from '../payments/methods.js';
import type { Customer } from '../resources/customers.js';
import { newSetupIntent } from '../resources/setup-intents.js';
import type { Account } from '../state/account.js';
import { exclusiveParameters, invalidRequest, notSimulated } from '../wire/errors.js';
import { mergeMetadata } from '../wire/fields.js';
import { assertPayable, collectNow, defaultMethodOf } from './collection.js';
import { pendingItems, storeDraft, subscriptionInvoice } from './drafts.js';
import { asBilled, cadenceOf, choosePrice, currentPeriodOf, listedAmountOf } from './items.js';
import { lineOfSubscriptionItem } from './lines.js';
import { newSubscription } from './new-subscription.js';
import type { InvoiceLine, Subscription } from './objects.js';
import type { CreateParams, UpdateParams } from './parameters.js';
import { addPeriods, DAY_SECONDS, periodAround, prorate } from './periods.js';
import { watch } from './renewal.js';
import { saveSubscription, saveWithInvoice, withDiscounts, withHidden } from './subscription-store.js';

const LONGEST_TRIAL_DAYS = 730;

export function createSubscription(account: Account, customer: Customer, params: CreateParams): Subscription {
  if (params.payment_behavior === 'pending_if_incomplete') {
    throw invalidRequest('pending_if_incomplete is only for updates.', { param: 'payment_behavior' });
  }
  const { subscription, lines } = planSubscription(account, customer, params);
  const items = pendingItems(account, subscription, subscription.id);
  const invoice = subscriptionInvoice(account, subscription, { reason: 'subscription_create', items, lines });
  assertPayable(account, subscription, invoice, params);
  if (invoice.amount_due === 0 && !defaultMethodOf(account, subscription)) {
    const intent = newSetupIntent(account, { automatic_payment_methods: { enabled: false } });
    subscription.pending_setup_intent = account.add(
      { ...intent, customer: customer.id },
      'setup_intent.created',
    ).id;
  }
  if (lines.length === 0) {
    saveSubscription(account, { ...subscription, status: 'active' });
  } else {
    saveWithInvoice(account, subscription, invoice);
    collectNow(account, storeDraft(account, invoice), params);
  }
  return announce(account, subscription.id);
}

/** Stores nothing. There are no lines when the time until the anchor is free. */
export function planSubscription(
  account: Account,
  customer: Customer,
  params: CreateParams,
): { subscription: Subscription; lines: InvoiceLine[] } {
  const items = params.items.map((given, index) => ({
    price: choosePrice(account, given, `items[${index}]`),
    quantity: given.quantity ?? 1,
    metadata: mergeMetadata(given.metadata),
  }));
  const currency = params.currency ?? items[0]?.price.currency ?? '';
  assertCurrency(customer, currency);
  const anchor = params.billing_cycle_anchor;
  const trialEnd = trialEndOf(params, account.now());
  if (anchor !== undefined && trialEnd !== undefined)
    throw notSimulated('A trial together with an anchor', 'billing_cycle_anchor');
  const mode = params.billing_mode?.type;
  const begun = newSubscription(account, customer, { currency, items, mode, trialEnd, anchor });
  const cadence = cadenceOf(begun.items.data);
  const now = account.now();
  if (anchor !== undefined && (anchor < now || anchor > addPeriods(now, cadence, 1))) {
    const param = 'billing_cycle_anchor';
    throw invalidRequest(`${param} must be in the future, and within one billing period.`, { param });
  }
  const subscription = withDiscounts(account, withSettings(account, begun, params), params.discounts);
  const whole = periodAround(subscription.billing_cycle_anchor, cadence, now);
  const isShort = anchor !== undefined && whole.start !== now;
  if (isShort && params.proration_behavior === 'none') return { subscription, lines: [] };
  const lines = subscription.items.data.map((item) => {
    const share = { amountMinor: prorate(listedAmountOf(item, currency), whole, now), isProration: true };
    return lineOfSubscriptionItem(account, subscription, item, isShort ? share : undefined);
  });
  return { subscription: asBilled(subscription), lines };
}

export function announce(account: Account, id: string): Subscription {
  const stored = withHidden(account.store('subscription').get(id), { isAnnounced: true });
  const subscription = saveSubscription(account, stored, 'customer.subscription.created');
  watch(account, subscription);
  return subscription;
}

/** A customer's balance has one currency. */
export function assertCurrency(customer: Customer, currency: string): void {
  if (customer.currency === null || customer.currency === currency) return;
  throw notSimulated(`Billing a customer in both ${customer.currency} and ${currency}`, 'currency');
}

export function trialEndOf(
  { trial_end: end, trial_period_days: days }: Pick<CreateParams, 'trial_end' | 'trial_period_days'>,
  now: number,
): number | undefined {
  if (end === undefined) return days ? now + days * DAY_SECONDS : undefined;
  if (days !== undefined) throw exclusiveParameters('trial_end', 'trial_period_days');
  if (end === 'now') return undefined;
  if (end > now && end <= now + LONGEST_TRIAL_DAYS * DAY_SECONDS) return end;
  const message = `trial_end must be "now", or a time within the next ${LONGEST_TRIAL_DAYS} days.`;
  throw invalidRequest(message, { param: 'trial_end' });
}

/** The parameters that have no effect on what is billed now. */
export function withSettings(
  account: Account,
  subscription: Subscription,
  params: Omit<UpdateParams, 'billing_cycle_anchor' | 'items'>,
): Subscription {
  const { default_payment_method: method, cancel_at_period_end: cancels } = params;
  if (method) customersMethod(account, subscription.customer, method, 'default_payment_method');
  const next: Subscription = {
    ...subscription,
    cancellation_details: { ...subscription.cancellation_details, ...params.cancellation_details },
    default_payment_method: method === undefined ? subscription.default_payment_method : method,
    description: params.description === undefined ? subscription.description : params.description,
    metadata: mergeMetadata(params.metadata, subscription.metadata),
    payment_settings: { ...subscription.payment_settings, ...params.payment_settings },
    trial_settings: params.trial_settings ?? subscription.trial_settings,
  };
  if (cancels === undefined || cancels === subscription.cancel_at_period_end) return next;
  return {
    ...next,
    cancel_at: cancels ? currentPeriodOf(subscription).end : null,
    cancel_at_period_end: cancels,
    canceled_at: cancels ? account.now() : null,
    cancellation_details: { ...next.cancellation_details, reason: cancels ? 'cancellation_requested' : null },
  };
}
