// How a subscription follows its invoices, its customer and its payment method.
import type { Account } from '../state/account.js';
import { HIDDEN, type Reactions } from '../state/objects.js';
import { applyPendingUpdate } from './changing.js';
import { cancelNow, endUnpaid, expire } from './ending.js';
import { intentOf, NO_COLLECTION } from './invoice-flow.js';
import type { Invoice, Subscription } from './objects.js';
import { hasEnded, saveSubscription, withHidden } from './subscription-store.js';
import { onClockOf } from './time.js';

export const SUBSCRIPTION_REACTIONS: Reactions = {
  'invoice.paid': toInvoice(onPaid),
  'invoice.payment_failed': toInvoice(onFailed),
  'invoice.voided': toInvoice(onVoided),
  'invoice.marked_uncollectible': toInvoice(recoverIfClear),
  'customer.deleted'(account, customer) {
    for (const subscription of account.store('subscription').all({ customer })) {
      if (!hasEnded(subscription)) onClockOf(account, subscription, () => cancelNow(account, subscription));
    }
    for (const invoice of account.store('invoice').all({ customer, status: ['draft', 'open'] }))
      account.update(invoice, NO_COLLECTION, 'invoice.updated');
  },
  'payment_method.detached'(account, method) {
    for (const subscription of account.store('subscription').all({ default_payment_method: method })) {
      if (!hasEnded(subscription))
        saveSubscription(account, { ...subscription, default_payment_method: null });
    }
  },
  'setup_intent.succeeded'(account, intent) {
    const [subscription] = account.store('subscription').all({ pending_setup_intent: intent });
    if (!subscription || hasEnded(subscription)) return;
    const default_payment_method = account.store('setup_intent').get(intent).payment_method;
    saveSubscription(account, { ...subscription, default_payment_method, pending_setup_intent: null });
  },
};

function toInvoice(
  react: (account: Account, subscription: Subscription, invoice: Invoice) => void,
): Reactions[string] {
  return (account, id) => {
    const invoice = account.store('invoice').get(id);
    const subscription = account.store('subscription').find(invoice[HIDDEN].subscription ?? '');
    if (subscription && !hasEnded(subscription)) react(account, subscription, invoice);
  };
}

function onPaid(account: Account, current: Subscription, invoice: Invoice): void {
  const intent = intentOf(account, invoice);
  const savesMethod =
    current.payment_settings.save_default_payment_method === 'on_subscription' &&
    intent?.status === 'succeeded';
  const subscription = savesMethod ? { ...current, default_payment_method: intent.payment_method } : current;
  const { pending } = subscription[HIDDEN];
  if (pending?.invoice === invoice.id) {
    applyPendingUpdate(account, subscription, pending.outcome);
    return;
  }
  const isOwing = subscription.status === 'incomplete' || subscription.status === 'past_due';
  const status = isOwing && isClear(account, subscription) ? 'active' : subscription.status;
  saveSubscription(account, { ...subscription, status });
}

function onFailed(account: Account, subscription: Subscription, invoice: Invoice): void {
  if (invoice.billing_reason === 'manual' || subscription[HIDDEN].pending?.invoice === invoice.id) return;
  const { status } = subscription;
  if (invoice[HIDDEN].isOutOfRetries && status === 'past_due') endUnpaid(account, subscription);
  else if (status === 'active' && !isClear(account, subscription))
    saveSubscription(account, { ...subscription, status: 'past_due' });
}

function onVoided(account: Account, subscription: Subscription, invoice: Invoice): void {
  if (subscription[HIDDEN].pending?.invoice === invoice.id) {
    const dropped = withHidden({ ...subscription, pending_update: null }, { pending: undefined });
    account.emit('customer.subscription.pending_update_expired', saveSubscription(account, dropped));
  } else if (subscription.status === 'incomplete') {
    if (subscription.latest_invoice === invoice.id) expire(account, subscription);
  } else {
    recoverIfClear(account, subscription);
  }
}

function recoverIfClear(account: Account, subscription: Subscription): void {
  const isOwing = subscription.status === 'incomplete' || subscription.status === 'past_due';
  if (isOwing && isClear(account, subscription))
    saveSubscription(account, { ...subscription, status: 'active' });
}

/** The status goes by the newest invoice that counts, whatever older ones are open. */
function isClear(account: Account, subscription: Subscription): boolean {
  const counted = account
    .store('invoice')
    .all({ subscription: subscription.id, status: ['open', 'paid', 'uncollectible'] })
    .filter(
      ({ id, billing_reason }) => billing_reason !== 'manual' && id !== subscription[HIDDEN].pending?.invoice,
    );
  return counted.at(-1)?.status !== 'open';
}
