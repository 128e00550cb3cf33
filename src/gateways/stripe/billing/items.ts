// The items of a subscription, and what they cost.
import { type Purchase, shareCoupon } from '../catalogue/redemption.js';
import { assertChargeable, minimumOf } from '../payments/money.js';
import { newPrice, type Price } from '../resources/prices.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter, notSimulated } from '../wire/errors.js';
import type { Metadata } from '../wire/fields.js';
import type { Rate, Subscription, SubscriptionItem } from './objects.js';
import type { PriceChoice } from './parameters.js';
import type { Cadence, Period } from './periods.js';

const MOST_ITEMS = 20;

/** A price described inline is not stored yet. `param` is the group that holds the choice, if it is nested. */
export function choosePrice(account: Account, choice: PriceChoice, param: string): Price {
  const qualify = (name: string): string => (param === '' ? name : `${param}[${name}]`);
  if (choice.price && choice.price_data) throw exclusiveParameters(qualify('price'), qualify('price_data'));
  if (choice.price_data) {
    const dataParam = qualify('price_data');
    const product = account.store('product').get(choice.price_data.product, `${dataParam}[product]`);
    return { ...newPrice(account, product.id, choice.price_data, dataParam), active: false };
  }
  if (!choice.price) throw missingParameter(qualify('price'));
  const price = account.store('price').get(choice.price, qualify('price'));
  if (!price.active) throw invalidRequest(`${price.id} is not active.`, { param: qualify('price') });
  return price;
}

export function storeInlinePrice(account: Account, price: Price): void {
  if (!account.store('price').find(price.id)) account.add(price);
}

export function unitAmountOf(price: Price, currency: string, param = 'items'): number {
  const amount = price.currency === currency ? price : price[HIDDEN].currencyOptions[currency];
  if (!amount) throw invalidRequest(`${price.id} has no amount in ${currency}.`, { param });
  if (amount.unit_amount === null) throw notSimulated('Billing a custom or fractional amount', param);
  return amount.unit_amount;
}

/** It is not stored, and has no period until `withItems` gives it one. */
export function newItem(
  account: Account,
  subscription: string,
  { price, quantity, metadata }: { price: Price; quantity: number; metadata: Metadata },
): SubscriptionItem {
  return {
    id: account.newId('si_', 14),
    object: 'subscription_item',
    billing_thresholds: null,
    created: account.now(),
    current_period_end: 0,
    current_period_start: 0,
    current_trial: null,
    discounts: [],
    metadata,
    price,
    quantity,
    subscription,
    tax_rates: [],
  };
}

export function withItems(
  subscription: Subscription,
  items: readonly SubscriptionItem[],
  { start, end }: Period,
): Subscription {
  const data = items.map((item) => ({
    ...item,
    current_period_end: end,
    current_period_start: start,
    plan: planOf(item.price),
  }));
  const cancel_at = subscription.cancel_at_period_end ? end : null;
  return { ...subscription, cancel_at, items: { ...subscription.items, data } };
}

export function assertBillable(items: readonly SubscriptionItem[], currency: string): void {
  const refuse = (message: string): Error => invalidRequest(message, { param: 'items' });
  if (items.length === 0) throw refuse('A subscription needs an item. To end it, cancel it.');
  if (items.length > MOST_ITEMS) throw refuse(`A subscription has at most ${MOST_ITEMS} items.`);
  const oneTime = items.find(({ price }) => !price.recurring);
  if (oneTime) throw refuse(`${oneTime.price.id} is not a recurring price.`);
  if (new Set(items.map(({ price }) => price.id)).size < items.length) {
    throw refuse('Two items cannot have the same price. To change an item, give its id.');
  }
  const cadences = items.map(
    ({ price }) => `${price.recurring?.interval_count} ${price.recurring?.interval}`,
  );
  if (new Set(cadences).size > 1) throw notSimulated('A subscription with mixed intervals', 'items');
  const totalMinor = items.reduce((total, item) => total + listedAmountOf(item, currency), 0);
  // Less than the minimum is carried over to a later invoice.
  if (totalMinor >= minimumOf(currency)) assertChargeable(totalMinor, currency, 'items');
}

export function listedAmountOf({ price, quantity }: SubscriptionItem, currency: string): number {
  return unitAmountOf(price, currency) * quantity;
}

export function purchaseOf({ currency, items }: Subscription): Purchase {
  const parts = items.data.map((item) => ({
    product: item.price.product,
    amountMinor: listedAmountOf(item, currency),
  }));
  return { currency, parts };
}

export function ratesOf(subscription: Subscription): Rate[] {
  const shares = shareCoupon(subscription[HIDDEN].discount?.[HIDDEN].coupon, purchaseOf(subscription));
  return subscription.items.data.map((item, index) => ({
    item,
    amountMinor: listedAmountOf(item, subscription.currency) - (shares[index] ?? 0),
  }));
}

export function cadenceOf(items: readonly SubscriptionItem[]): Cadence {
  const { interval, interval_count } = (items[0] as SubscriptionItem).price.recurring as Cadence;
  return { interval, interval_count };
}

/** Every item has the same one. */
export function currentPeriodOf({ items }: Subscription): Period {
  const item = items.data[0] as SubscriptionItem;
  return { start: item.current_period_start, end: item.current_period_end };
}

/** The older view of a recurring price. */
function planOf(price: Price): object {
  const { id, active, billing_scheme, created, currency, livemode, metadata, nickname, product } = price;
  return {
    id,
    object: 'plan',
    active,
    amount: price.unit_amount,
    amount_decimal: price.unit_amount_decimal,
    billing_scheme,
    created,
    currency,
    livemode,
    metadata,
    nickname,
    product,
    tiers_mode: null,
    transform_usage: null,
    ...price.recurring,
  };
}

/** Notes that the rest of the period is billed at the present rates. */
export function asBilled(subscription: Subscription): Subscription {
  const billed = subscription.status === 'trialing' ? [] : ratesOf(subscription);
  return { ...subscription, [HIDDEN]: { ...subscription[HIDDEN], billed } };
}
