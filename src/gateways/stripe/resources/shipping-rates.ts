import { taxCode } from '../catalogue/product-details.js';
import type { Duration } from '../checkout/view.js';
import { currency, listedAmount } from '../payments/money.js';
import type { Account } from '../state/account.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { type Metadata, mergeMetadata, metadata, taxBehavior } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import {
  boolean,
  group,
  integer,
  mapOf,
  oneOf,
  type Params,
  refine,
  required,
  text,
} from '../wire/schema.js';

export interface ShippingRate extends ApiObject {
  object: 'shipping_rate';
  active: boolean;
  delivery_estimate: { maximum: Duration | null; minimum: Duration | null } | null;
  display_name: string;
  fixed_amount: { amount: number; currency: string };
  metadata: Metadata;
  tax_behavior: string;
  /** The amounts in currencies other than its own. */
  [HIDDEN]: { currencyOptions: Record<string, { amount: number; tax_behavior: string }> };
}

const duration = group({
  unit: required(oneOf(['hour', 'day', 'business_day', 'week', 'month'])),
  value: required(integer(1)),
});

const deliveryEstimate = refine(group({ minimum: duration, maximum: duration }), (given, param) => {
  const { minimum = null, maximum = null } = given;
  if (minimum && minimum.unit === maximum?.unit && minimum.value > maximum.value) {
    throw invalidRequest('The shortest delivery time is above the longest.', { param });
  }
  return { maximum, minimum };
});

const currencyOptions = mapOf(
  currency,
  refine(group({ amount: required(listedAmount), tax_behavior: taxBehavior }), (given) => ({
    amount: given.amount,
    tax_behavior: given.tax_behavior ?? 'unspecified',
  })),
);

export const SHIPPING_RATE_TERMS = {
  display_name: required(text(100)),
  fixed_amount: required(
    group({
      amount: required(listedAmount),
      currency: required(currency),
      currency_options: currencyOptions,
    }),
  ),
  delivery_estimate: deliveryEstimate,
  metadata,
  tax_behavior: taxBehavior,
  tax_code: taxCode,
  type: oneOf(['fixed_amount']),
};
const UPDATE = {
  active: boolean,
  fixed_amount: group({ currency_options: currencyOptions }),
  metadata,
  tax_behavior: taxBehavior,
};

export const shippingRates: Resource<ShippingRate> = {
  name: 'shipping_rates',
  object: 'shipping_rate',
  events: [],
  indexes: ['active', 'fixed_amount.currency'],
  links: { 'fixed_amount.currency_options': { load: currencyOptionsOf } },
  routes: {
    create: route('POST /v1/shipping_rates', SHIPPING_RATE_TERMS, ({ account, params }) => {
      return account.add(newShippingRate(account, params));
    }),
    retrieve: retrieveRoute('/v1/shipping_rates/:id', 'shipping_rate'),
    update: route('POST /v1/shipping_rates/:id', UPDATE, updateRate),
    list: listRoute('/v1/shipping_rates', 'shipping_rate', { active: boolean, currency }, ({ params }) => ({
      active: params.active,
      'fixed_amount.currency': params.currency,
    })),
  },
};

/** It is not stored. */
export function newShippingRate(account: Account, params: Params<typeof SHIPPING_RATE_TERMS>): ShippingRate {
  const { currency_options: options = {}, ...fixed_amount } = params.fixed_amount;
  return {
    id: account.newId('shr_'),
    object: 'shipping_rate',
    active: true,
    created: account.now(),
    delivery_estimate: null,
    livemode: false,
    tax_behavior: 'unspecified',
    tax_code: null,
    type: 'fixed_amount',
    ...params,
    fixed_amount,
    metadata: mergeMetadata(params.metadata),
    [HIDDEN]: { currencyOptions: options },
  };
}

function updateRate({ account, id, params }: Call<typeof UPDATE>): ShippingRate {
  const rate = account.store('shipping_rate').get(id);
  const { fixed_amount: amounts, ...details } = params;
  return account.update(rate, {
    ...details,
    metadata: mergeMetadata(params.metadata, rate.metadata),
    [HIDDEN]: { currencyOptions: { ...rate[HIDDEN].currencyOptions, ...amounts?.currency_options } },
  });
}

function currencyOptionsOf(rate: ShippingRate): object {
  const own = { amount: rate.fixed_amount.amount, tax_behavior: rate.tax_behavior };
  return { ...rate[HIDDEN].currencyOptions, [rate.fixed_amount.currency]: own };
}
