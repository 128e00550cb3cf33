// Turns a new session's parameters into its order, with the rules that need the catalogue.
import { isDeepStrictEqual } from 'node:util';
import { newProduct } from '../catalogue/product-details.js';
import { findOffer } from '../catalogue/redemption.js';
import { assertChargeable } from '../payments/money.js';
import { newPrice, type Price } from '../resources/prices.js';
import type { Product } from '../resources/products.js';
import { newShippingRate } from '../resources/shipping-rates.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter, notSimulated } from '../wire/errors.js';
import { discountFault } from './discounts.js';
import type { Discount, Line, Order, Schedule, SessionParams, ShippingOption } from './order.js';
import { scheduleOf } from './schedule.js';
import { totalsOf } from './totals.js';
import type { Interval, QuantityRange } from './view.js';

type GivenItem = NonNullable<SessionParams['line_items']>[number];

interface FoundItem {
  given: GivenItem;
  param: string;
  price: Price;
  product: Product;
}

const MOST_ITEMS = 100;
const MOST_SUBSCRIPTION_ITEMS_OF_A_KIND = 20;

/** Stores nothing, so a refusal leaves no trace. */
export function buildOrder(account: Account, params: SessionParams): Order {
  const { line_items: givenItems = [], optional_items: givenOffers = [] } = params;
  const items = givenItems.map((given, index) => findItem(account, given, `line_items[${index}]`));
  const offers = givenOffers.map((given, index) => findItem(account, given, `optional_items[${index}]`));
  const currency = params.currency ?? sharedCurrency(items);
  const isTaxed = params.automatic_tax?.enabled ?? false;
  const order: Order = {
    currency,
    items: items.map((item) => lineOf(account, item, currency, isTaxed)),
    offers: offers.map((offer) => ({ ...lineOf(account, offer, currency, isTaxed), quantity: 0 })),
    discount: findDiscount(account, params),
    shippingOptions: findShipping(account, params, currency),
    chosenShipping: 0,
    tax: isTaxed ? { country: null } : null,
    schedule: checkedSchedule(account, params, items, offers),
  };
  const fault = discountFault(account, order, params.customer ?? null);
  if (fault) throw invalidRequest(fault, { param: 'discounts[0]' });
  const { totalMinor } = totalsOf(order);
  if (totalMinor > 0 && (order.schedule?.shareDue ?? 1) === 1)
    assertChargeable(totalMinor, currency, 'line_items');
  return order;
}

/** What was described inline becomes an object, inactive so that it stays out of the catalogue. */
export function storeInlineObjects(account: Account, { items, shippingOptions }: Order): void {
  const objects = [
    ...items.flatMap(({ product, price }) => [product, price]),
    ...shippingOptions.map(({ rate }) => rate),
  ];
  for (const object of objects) {
    if (!account.store(object.object).find(object.id)) account.add(object);
  }
}

export function intervalOf({ recurring }: Price): Interval | null {
  return recurring && { unit: recurring.interval, count: recurring.interval_count };
}

function findItem(account: Account, given: GivenItem, param: string): FoundItem {
  assertOneOf(given, 'price', 'price_data', param);
  if (!given.price_data) {
    const price = account.store('price').get(given.price ?? '', `${param}[price]`);
    const product = account.store('product').get(price.product, `${param}[price]`);
    if (!price.active || !product.active) {
      throw invalidRequest(`${price.id} or its product is not active.`, { param: `${param}[price]` });
    }
    return { given, param, price, product };
  }
  const dataParam = `${param}[price_data]`;
  assertOneOf(given.price_data, 'product', 'product_data', dataParam);
  const { product: productId = '', product_data: details, ...terms } = given.price_data;
  const product = details
    ? newProduct(account, { ...details, active: false })
    : account.store('product').get(productId, `${dataParam}[product]`);
  return {
    given,
    param,
    product,
    price: { ...newPrice(account, product.id, terms, dataParam), active: false },
  };
}

function sharedCurrency(items: readonly FoundItem[]): string {
  const [currency, other] = new Set(items.map(({ price }) => price.currency));
  if (currency && !other) return currency;
  throw invalidRequest(`The prices are in ${currency} and ${other}. A session has one currency.`, {
    param: 'line_items',
  });
}

function lineOf(account: Account, item: FoundItem, currency: string, isTaxed: boolean): Line {
  const { given, param, price, product } = item;
  const amount = price.currency === currency ? price : price[HIDDEN].currencyOptions[currency];
  if (!amount) throw invalidRequest(`The price of ${param} has no amount in ${currency}.`, { param });
  if (amount.unit_amount === null) throw notSimulated('Checkout with a custom or fractional amount', param);
  if (isTaxed && amount.tax_behavior === 'inclusive') throw notSimulated('Tax included in a price', param);
  return {
    id: account.newId('li_'),
    price,
    product,
    metadata: given.metadata ?? {},
    unitMinor: amount.unit_amount,
    quantity: given.quantity,
    firstQuantity: given.quantity,
    range: rangeOf(given, param),
  };
}

function rangeOf(
  { adjustable_quantity: adjustable, quantity }: GivenItem,
  param: string,
): QuantityRange | null {
  if (!adjustable?.enabled) return null;
  const { minimum = 0, maximum = 99 } = adjustable;
  if (quantity >= minimum && quantity <= maximum) return { minimum, maximum };
  const message = `The quantity must be within its adjustable range, ${minimum} to ${maximum}.`;
  throw invalidRequest(message, { param: `${param}[quantity]` });
}

function checkedSchedule(
  account: Account,
  params: SessionParams,
  items: FoundItem[],
  offers: FoundItem[],
): Schedule | null {
  const all = [...items, ...offers];
  const recurring = all.filter(({ price }) => price.recurring);
  if (params.mode === 'payment') {
    if (recurring[0])
      throw invalidRequest('A recurring price needs subscription mode.', { param: recurring[0].param });
    if (all.length > MOST_ITEMS)
      throw invalidRequest(`A session has at most ${MOST_ITEMS} items.`, { param: 'line_items' });
    return null;
  }
  const interval = items.map(({ price }) => intervalOf(price)).find(Boolean);
  if (!interval) throw invalidRequest('Subscription mode needs a recurring price.', { param: 'line_items' });
  const odd = recurring.find(({ price }) => !isDeepStrictEqual(intervalOf(price), interval));
  if (odd) throw invalidRequest('All recurring prices must have the same interval.', { param: odd.param });
  if (Math.max(recurring.length, all.length - recurring.length) > MOST_SUBSCRIPTION_ITEMS_OF_A_KIND) {
    const message = `A subscription has at most ${MOST_SUBSCRIPTION_ITEMS_OF_A_KIND} recurring items, and as many others.`;
    throw invalidRequest(message, { param: 'line_items' });
  }
  const oneTime = all.find(({ price }) => !price.recurring);
  if (oneTime && params.subscription_data?.proration_behavior === 'none') {
    throw invalidRequest('proration_behavior=none takes no one-time price.', { param: oneTime.param });
  }
  return scheduleOf(params.subscription_data, interval, account.now());
}

function findDiscount(account: Account, { discounts: [given] = [] }: SessionParams): Discount | null {
  if (!given) return null;
  assertOneOf(given, 'coupon', 'promotion_code', 'discounts[0]');
  return findOffer(account, given);
}

function findShipping(account: Account, params: SessionParams, currency: string): ShippingOption[] {
  return (params.shipping_options ?? []).map((given, index) => {
    const param = `shipping_options[${index}]`;
    assertOneOf(given, 'shipping_rate', 'shipping_rate_data', param);
    const rate = given.shipping_rate_data
      ? { ...newShippingRate(account, given.shipping_rate_data), active: false }
      : account.store('shipping_rate').get(given.shipping_rate ?? '', `${param}[shipping_rate]`);
    if (given.shipping_rate && !rate.active) throw invalidRequest(`${rate.id} is not active.`, { param });
    const cost =
      rate.fixed_amount.currency === currency ? rate.fixed_amount : rate[HIDDEN].currencyOptions[currency];
    if (!cost) throw invalidRequest(`${param} has no amount in ${currency}.`, { param });
    if (params.automatic_tax?.enabled && rate.tax_behavior === 'inclusive')
      throw notSimulated('Tax included in a shipping rate', param);
    return { rate, amountMinor: cost.amount };
  });
}

function assertOneOf(given: object, first: string, second: string, param: string): void {
  if (first in given && second in given)
    throw exclusiveParameters(`${param}[${first}]`, `${param}[${second}]`);
  if (!(first in given) && !(second in given))
    throw missingParameter(`${param}[${first}]`, `${param} needs ${first} or ${second}.`);
}
