// How a subscription ends.
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { collectNow, withAutoAdvance } from './collection.js';
import { pendingItems, storeDraft, subscriptionInvoice } from './drafts.js';
import { NO_COLLECTION, voidInvoice } from './invoice-flow.js';
import { currentPeriodOf } from './items.js';
import type { Subscription } from './objects.js';
import type { CancelParams } from './parameters.js';
import { creditableRates, prorations } from './prorations.js';
import { saveSubscription } from './subscription-store.js';

export function cancelNow(account: Account, given: Subscription, params: CancelParams = {}): Subscription {
  const subscription = withoutPendingUpdate(account, given);
  const { id, status } = subscription;
  if (status === 'incomplete') return expire(account, subscription);
  if (params.prorate && status !== 'paused') {
    const credits = prorations(account, subscription, 'credit', creditableRates(subscription), account.now());
    for (const credit of credits) account.add(credit, 'invoiceitem.created');
  } else if (!params.invoice_now) {
    for (const item of pendingItems(account, subscription, id).filter(({ proration }) => proration)) {
      account.store('invoiceitem').delete(item.id);
      account.emit('invoiceitem.deleted', item);
    }
  }
  const items = params.invoice_now ? pendingItems(account, subscription, id) : [];
  const last =
    items.length > 0
      ? subscriptionInvoice(account, subscription, { reason: 'subscription_update', items })
      : null;
  const ended = end(account, {
    ...subscription,
    cancel_at: null,
    cancel_at_period_end: false,
    canceled_at: account.now(),
    cancellation_details: { ...subscription.cancellation_details, ...params.cancellation_details },
    latest_invoice: last?.id ?? subscription.latest_invoice,
  });
  if (last) collectNow(account, storeDraft(account, last), { off_session: true });
  return ended;
}

/** Invoice items that are still waiting get a last invoice. */
export function endWithPeriod(account: Account, subscription: Subscription): void {
  const items = pendingItems(account, subscription, subscription.id);
  const terms = { reason: 'subscription_cycle', period: currentPeriodOf(subscription), items } as const;
  const last = items.length > 0 ? subscriptionInvoice(account, subscription, terms) : null;
  end(account, { ...subscription, latest_invoice: last?.id ?? subscription.latest_invoice });
  if (last) storeDraft(account, withAutoAdvance(account, last));
}

export function endUnpaid(account: Account, subscription: Subscription): void {
  end(
    account,
    { ...withoutPendingUpdate(account, subscription), canceled_at: account.now() },
    'payment_failed',
  );
}

/** For one whose first invoice was never paid. */
export function expire(account: Account, subscription: Subscription): Subscription {
  const expired = saveSubscription(account, {
    ...subscription,
    ended_at: account.now(),
    status: 'incomplete_expired',
  });
  const invoice = account.store('invoice').get(subscription.latest_invoice ?? '');
  if (invoice.status === 'open') voidInvoice(account, invoice);
  return expired;
}

/** Voiding its invoice is what discards a pending update. */
export function withoutPendingUpdate(account: Account, subscription: Subscription): Subscription {
  const { pending } = subscription[HIDDEN];
  if (!pending) return subscription;
  voidInvoice(account, account.store('invoice').get(pending.invoice));
  return account.store('subscription').get(subscription.id);
}

/** Its unpaid invoices stay as they are, but are no longer collected. */
function end(account: Account, subscription: Subscription, reason = 'cancellation_requested'): Subscription {
  for (const invoice of account
    .store('invoice')
    .all({ subscription: subscription.id, status: ['draft', 'open'] }))
    account.update(invoice, NO_COLLECTION, 'invoice.updated');
  const ended: Subscription = {
    ...subscription,
    cancellation_details: { ...subscription.cancellation_details, reason },
    ended_at: account.now(),
    status: 'canceled',
  };
  return saveSubscription(account, ended, 'customer.subscription.deleted');
}
