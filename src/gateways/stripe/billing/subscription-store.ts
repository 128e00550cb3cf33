// Storing a subscription together with its items and its discount.
import { findOffer, type Offer, offerFault, redeem } from '../catalogue/redemption.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter } from '../wire/errors.js';
import { purchaseOf, storeInlinePrice } from './items.js';
import type { Discount, Invoice, Subscription } from './objects.js';
import type { UpdateParams } from './parameters.js';
import { addPeriods } from './periods.js';

export function hasEnded({ status }: Subscription): boolean {
  return status === 'canceled' || status === 'incomplete_expired';
}

export function withHidden(
  subscription: Subscription,
  changes: Partial<Subscription[typeof HIDDEN]>,
): Subscription {
  const hidden = { ...subscription[HIDDEN], ...changes };
  return { ...subscription, discounts: hidden.discount ? [hidden.discount.id] : [], [HIDDEN]: hidden };
}

export function saveSubscription(
  account: Account,
  next: Subscription,
  topic = 'customer.subscription.updated',
): Subscription {
  const current = account.store('subscription').find(next.id);
  saveItems(account, next);
  const [before, after] = [current?.[HIDDEN].discount, next[HIDDEN].discount];
  if (before && before.id !== after?.id) account.emit('customer.discount.deleted', before);
  if (after && before?.id !== after.id) {
    redeem(account, after[HIDDEN]);
    account.add(after, 'customer.discount.created');
  }
  if (!current) return account.add(next);
  return account.update(current, next, next[HIDDEN].isAnnounced ? topic : undefined);
}

export function withOffer(
  account: Account,
  subscription: Subscription,
  offer: Offer,
  session: string | null = null,
): Subscription {
  const { coupon, code } = offer;
  const start = account.now();
  const months = coupon.duration === 'repeating' ? Number(coupon.duration_in_months) : undefined;
  const discount: Discount = {
    id: account.newId('di_'),
    object: 'discount',
    checkout_session: session,
    customer: subscription.customer,
    customer_account: null,
    end: months ? addPeriods(start, { interval: 'month', interval_count: months }, 1) : null,
    invoice: null,
    invoice_item: null,
    promotion_code: code?.id ?? null,
    source: { coupon: coupon.id, type: 'coupon' },
    start,
    subscription: subscription.id,
    subscription_item: null,
    [HIDDEN]: offer,
  };
  return withHidden(subscription, { discount });
}

/** An empty `discounts` takes the discount away. */
export function withDiscounts(
  account: Account,
  subscription: Subscription,
  discounts: UpdateParams['discounts'],
): Subscription {
  if (discounts === undefined) return subscription;
  const given = discounts?.[0];
  if (!given) return withHidden(subscription, { discount: null });
  if (given.coupon && given.promotion_code)
    throw exclusiveParameters('discounts[0][coupon]', 'discounts[0][promotion_code]');
  if (!given.coupon && !given.promotion_code) throw missingParameter('discounts[0][coupon]');
  const offer = findOffer(account, given);
  const fault = offerFault(account, offer, purchaseOf(subscription), subscription.customer);
  if (fault) throw invalidRequest(fault, { param: 'discounts[0]' });
  return withOffer(account, subscription, offer);
}

/** A discount for one invoice is used up by the first that it lowers. */
export function withLatestInvoice(subscription: Subscription, invoice: Invoice): Subscription {
  const { discount } = subscription[HIDDEN];
  const isUsedUp = discount?.[HIDDEN].coupon.duration === 'once' && invoice.total !== invoice.subtotal;
  return withHidden(
    { ...subscription, latest_invoice: invoice.id },
    { discount: isUsedUp ? null : discount },
  );
}

/** For a request that brings a discount and an invoice at once: one that is used up must still be redeemed. */
export function saveWithInvoice(account: Account, subscription: Subscription, invoice: Invoice): void {
  const { discount } = subscription[HIDDEN];
  if (discount && !account.store('discount').find(discount.id))
    saveSubscription(account, { ...subscription, latest_invoice: invoice.id });
  saveSubscription(account, withLatestInvoice(subscription, invoice));
}

function saveItems(account: Account, { id, items }: Subscription): void {
  const store = account.store('subscription_item');
  for (const old of store.all({ subscription: id })) {
    if (!items.data.some((item) => item.id === old.id)) store.delete(old.id);
  }
  for (const item of items.data) {
    storeInlinePrice(account, item.price);
    if (store.find(item.id)) store.replace(item);
    else account.add(item);
  }
}
