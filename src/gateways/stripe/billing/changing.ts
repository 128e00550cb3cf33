// Carrying out an update of a subscription.
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { invalidRequest, notSimulated } from '../wire/errors.js';
import { type ChangePlan, planChange } from './change-plan.js';
import { assertPayable, collectNow } from './collection.js';
import { pendingItems, storeDraft, subscriptionInvoice } from './drafts.js';
import { withoutPendingUpdate } from './ending.js';
import { currentPeriodOf, storeInlinePrice } from './items.js';
import type { Invoice, Subscription } from './objects.js';
import type { UpdateParams } from './parameters.js';
import { PAYMENT_WINDOW_SECONDS, watch } from './renewal.js';
import { hasEnded, saveSubscription, saveWithInvoice, withHidden } from './subscription-store.js';

/** The parameters that can lead to an invoice. */
const BILLED = ['billing_cycle_anchor', 'items', 'trial_end'];
const ABOUT_PAYMENT = ['off_session', 'payment_behavior', 'proration_behavior', 'proration_date'];

export function updateSubscription(
  account: Account,
  given: Subscription,
  params: UpdateParams,
): Subscription {
  assertUpdatable(given, params);
  let change = prepare(account, given, params);
  if (given[HIDDEN].pending && BILLED.some((name) => name in params)) {
    // Only now that the request is known to be sound does it replace the update that was waiting.
    change = prepare(account, withoutPendingUpdate(account, given), params);
  }
  const { current, plan, invoice } = change;
  for (const item of plan.prorations) account.add(item, 'invoiceitem.created');
  if (!invoice) return saveSubscription(account, plan.next);

  if (params.payment_behavior === 'pending_if_incomplete') {
    holdUpdate(account, current, plan.next, invoice);
  } else {
    saveWithInvoice(account, plan.next, invoice);
    watchIfRestarted(account, current, plan.next);
  }
  const retries = params.payment_behavior !== 'pending_if_incomplete';
  collectNow(account, storeDraft(account, { ...invoice, auto_advance: retries }), params);
  const updated = account.store('subscription').get(current.id);
  if (updated[HIDDEN].pending?.invoice === invoice.id) return showPendingUpdate(account, updated, plan.next);
  const isUnpaid = account.store('invoice').get(invoice.id).status === 'open';
  return isUnpaid ? saveSubscription(account, { ...updated, status: 'past_due' }) : updated;
}

/** The invoice that a change makes at once, if it makes one. It is not stored. */
export function immediateInvoice(
  account: Account,
  { next, prorations, lines }: ChangePlan,
  params: UpdateParams,
  reason: Invoice['billing_reason'] = 'subscription_update',
): Invoice | undefined {
  const invoicesProrations = params.proration_behavior === 'always_invoice' && prorations.length > 0;
  if (lines.length === 0 && !invoicesProrations) return undefined;
  const items = [...pendingItems(account, next, next.id), ...prorations];
  return subscriptionInvoice(account, next, { reason, items, lines });
}

/** Once its invoice is paid. Settings that were changed meanwhile are kept. */
export function applyPendingUpdate(account: Account, current: Subscription, outcome: Subscription): void {
  const { billing_cycle_anchor, items, trial_end, trial_start } = outcome;
  const applied: Subscription = {
    ...current,
    billing_cycle_anchor,
    cancel_at: current.cancel_at_period_end ? currentPeriodOf(outcome).end : null,
    items,
    latest_invoice: current[HIDDEN].pending?.invoice ?? null,
    metadata: current[HIDDEN].pending?.setsMetadata ? outcome.metadata : current.metadata,
    pending_update: null,
    status: outcome.status === 'trialing' ? 'trialing' : 'active',
    trial_end,
    trial_start,
  };
  const saved = saveSubscription(
    account,
    withHidden(applied, { billed: outcome[HIDDEN].billed, pending: undefined }),
  );
  if (current.pending_update) account.emit('customer.subscription.pending_update_applied', saved);
  watchIfRestarted(account, current, saved);
}

function prepare(
  account: Account,
  current: Subscription,
  params: UpdateParams,
): { current: Subscription; plan: ChangePlan; invoice: Invoice | undefined } {
  const plan = planChange(account, current, params);
  const invoice = immediateInvoice(account, plan, params);
  if (invoice) assertPayable(account, plan.next, invoice, params);
  return { current, plan, invoice };
}

function assertUpdatable(subscription: Subscription, params: UpdateParams): void {
  const { id, status } = subscription;
  const names = Object.keys(params);
  if (hasEnded(subscription)) {
    const param = names.find((name) => name !== 'metadata' && name !== 'cancellation_details');
    if (param) throw invalidRequest(`${id} is ${status}, so its ${param} cannot change.`, { param });
  }
  const billed = names.find((name) => BILLED.includes(name));
  if (billed && status === 'incomplete') {
    throw invalidRequest(`${id} is incomplete. Pay its first invoice before changing ${billed}.`, {
      param: billed,
    });
  }
  if (billed && status === 'paused') throw notSimulated(`Changing ${billed} while paused`, billed);
  const other = names.find((name) => ![...BILLED, ...ABOUT_PAYMENT, 'metadata'].includes(name));
  if (other && params.payment_behavior === 'pending_if_incomplete')
    throw notSimulated(`A pending update with ${other}`, other);
}

function holdUpdate(account: Account, current: Subscription, outcome: Subscription, invoice: Invoice): void {
  for (const { price } of outcome.items.data) storeInlinePrice(account, price);
  saveSubscription(
    account,
    withHidden(current, {
      pending: { invoice: invoice.id, outcome, setsMetadata: outcome.metadata !== current.metadata },
    }),
  );
}

function showPendingUpdate(account: Account, current: Subscription, outcome: Subscription): Subscription {
  const { id, billing_cycle_anchor: anchor, trial_end } = outcome;
  const invoice = current[HIDDEN].pending?.invoice ?? null;
  // A second early, so that it is gone before the renewal.
  const expires_at = Math.min(account.now() + PAYMENT_WINDOW_SECONDS, currentPeriodOf(current).end - 1);
  account.at(expires_at, () => {
    const later = account.store('subscription').find(id);
    if (later && later[HIDDEN].pending?.invoice === invoice) withoutPendingUpdate(account, later);
  });
  const pending_update = {
    billing_cycle_anchor: anchor === current.billing_cycle_anchor ? null : anchor,
    cancel_at_period_end: null,
    discount: null,
    discounts: null,
    expires_at,
    metadata: current[HIDDEN].pending?.setsMetadata ? outcome.metadata : null,
    subscription_items: outcome.items.data,
    trial_end: trial_end === current.trial_end ? null : trial_end,
    trial_from_plan: null,
  };
  return saveSubscription(account, { ...current, latest_invoice: invoice, pending_update });
}

function watchIfRestarted(account: Account, before: Subscription, after: Subscription): void {
  if (currentPeriodOf(before).end !== currentPeriodOf(after).end) watch(account, after);
}
