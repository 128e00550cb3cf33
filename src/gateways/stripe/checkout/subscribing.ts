// The subscription that a session makes once its buyer has paid.
import { storeDraft, subscriptionInvoice } from '../billing/drafts.js';
import { finalizeInvoice } from '../billing/invoice-flow.js';
import { asBilled } from '../billing/items.js';
import { lineOfSubscriptionItem, newInvoiceItem, pricingOf } from '../billing/lines.js';
import { newSubscription } from '../billing/new-subscription.js';
import type { InvoiceItem, Subscription, SubscriptionItem } from '../billing/objects.js';
import { DAY_SECONDS } from '../billing/periods.js';
import { announce, withSettings } from '../billing/starting.js';
import { saveSubscription, saveWithInvoice, withOffer } from '../billing/subscription-store.js';
import { onClockOf } from '../billing/time.js';
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { Customer } from '../resources/customers.js';
import type { PaymentIntent } from '../resources/payment-intents.js';
import type { SetupIntent } from '../resources/setup-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { chosenLines, type Line, type Order } from './order.js';
import { totalsOf } from './totals.js';

/** Whether Billing can take the order over. Asked before any money moves. */
export function canSubscribe(account: Account, session: CheckoutSession, order: Order): boolean {
  const billedIn = account.store('customer').find(session.customer ?? '')?.currency ?? order.currency;
  const prices = chosenLines(order).flatMap(({ price }) => (price.recurring ? [price.id] : []));
  return !order.tax && billedIn === order.currency && new Set(prices).size === prices.length;
}

/** Gives the session's new fields. The first invoice is for exactly what the page showed. */
export function subscribe(
  account: Account,
  session: CheckoutSession,
  order: Order,
  intent: PaymentIntent | SetupIntent | undefined,
): { subscription: string; invoice: string | null } {
  const customer = account.store('customer').get(session.customer ?? '');
  return onClockOf(account, customer, () => {
    const draft = draftSubscription(account, session, order, customer);
    const subscription = { ...draft, default_payment_method: intent?.payment_method ?? null };
    const start = order.schedule?.start;
    if (start?.kind === 'anchor' && !start.isProrated) {
      saveSubscription(account, { ...subscription, status: 'active' });
      return { subscription: announce(account, subscription.id).id, invoice: null };
    }
    const { lines: shown } = totalsOf(order);
    const lines = shown
      .filter(({ line }) => line.price.recurring)
      .map(({ subtotalMinor }, index) => {
        const share = { amountMinor: subtotalMinor, isProration: start?.kind === 'anchor' };
        return lineOfSubscriptionItem(
          account,
          subscription,
          subscription.items.data[index] as SubscriptionItem,
          share,
        );
      });
    const items = shown
      .filter(({ line }) => !line.price.recurring)
      .map(({ line }) => addOneTimeItem(account, customer, order, line));
    const invoice = subscriptionInvoice(account, subscription, {
      reason: 'subscription_create',
      items,
      lines,
    });
    saveWithInvoice(account, asBilled(subscription), invoice);
    announce(account, subscription.id);
    const prepaid = { intent: intent?.object === 'payment_intent' ? intent : undefined };
    finalizeInvoice(account, storeDraft(account, invoice), prepaid);
    return { subscription: subscription.id, invoice: invoice.id };
  });
}

function draftSubscription(
  account: Account,
  session: CheckoutSession,
  order: Order,
  customer: Customer,
): Subscription {
  const data = session[HIDDEN].params.subscription_data ?? {};
  const { description, metadata, trial_settings, trial_period_days: trialDays } = data;
  const now = account.now();
  const begun = newSubscription(account, customer, {
    currency: order.currency,
    items: chosenLines(order).filter(({ price }) => price.recurring),
    mode: data.billing_mode?.type,
    // A test clock may already be past the end that the session named.
    trialEnd: trialDays ? now + trialDays * DAY_SECONDS : data.trial_end && Math.max(data.trial_end, now + 1),
    anchor: order.schedule?.anchor,
  });
  const subscription = withSettings(account, begun, { description, metadata, trial_settings });
  return order.discount ? withOffer(account, subscription, order.discount, session.id) : subscription;
}

function addOneTimeItem(account: Account, customer: Customer, { currency }: Order, line: Line): InvoiceItem {
  const { price, product, quantity, unitMinor } = line;
  const fields = { amount: unitMinor * quantity, currency, pricing: pricingOf(price, currency), quantity };
  return account.add(
    newInvoiceItem(account, customer, { ...fields, description: product.name }),
    'invoiceitem.created',
  );
}
