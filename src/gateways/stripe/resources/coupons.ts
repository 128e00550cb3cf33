import { currency, positiveAmount } from '../payments/money.js';
import type { Account } from '../state/account.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter } from '../wire/errors.js';
import { chosenId, type Metadata, mergeMetadata, metadata, timestamp } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import {
  clearable,
  decimal,
  group,
  integer,
  listOf,
  mapOf,
  oneOf,
  type Params,
  required,
  text,
} from '../wire/schema.js';

export interface Coupon extends ApiObject {
  object: 'coupon';
  amount_off: number | null;
  currency: string | null;
  max_redemptions: number | null;
  metadata: Metadata;
  name: string | null;
  percent_off: number | null;
  redeem_by: number | null;
  times_redeemed: number;
  valid: boolean;
  [HIDDEN]: { products?: string[]; currencyOptions: Record<string, { amount_off: number }> };
}

const UPDATE = {
  currency_options: mapOf(currency, group({ amount_off: required(positiveAmount) })),
  metadata,
  name: clearable(text(40)),
};
const CREATE = {
  ...UPDATE,
  amount_off: positiveAmount,
  applies_to: group({ products: listOf(text()) }),
  currency,
  duration: oneOf(['forever', 'once', 'repeating']),
  duration_in_months: integer(1),
  id: chosenId,
  max_redemptions: integer(1),
  percent_off: decimal,
  redeem_by: timestamp,
};

export const coupons: Resource<Coupon> = {
  name: 'coupons',
  object: 'coupon',
  events: ['coupon.created', 'coupon.updated', 'coupon.deleted'],
  links: {
    applies_to: { load: ({ [HIDDEN]: { products } }) => (products ? { products } : null) },
    currency_options: { load: currencyOptionsOf },
  },
  routes: {
    create: route('POST /v1/coupons', CREATE, createCoupon),
    retrieve: retrieveRoute('/v1/coupons/:id', 'coupon'),
    update: route('POST /v1/coupons/:id', UPDATE, updateCoupon),
    delete: route('DELETE /v1/coupons/:id', {}, deleteCoupon),
    list: listRoute('/v1/coupons', 'coupon', {}),
  },
};

function createCoupon({ account, params }: Call<typeof CREATE>): Coupon {
  const { applies_to: scope, currency_options: currencyOptions = {}, ...details } = params;
  assertDiscount(params);
  assertLifetime(params, account.now());
  account.store('coupon').assertFree(params.id);
  for (const product of scope?.products ?? []) account.store('product').get(product, 'applies_to[products]');

  const coupon: Coupon = {
    id: params.id ?? account.newId('', 8),
    object: 'coupon',
    amount_off: null,
    created: account.now(),
    currency: null,
    duration: 'once',
    duration_in_months: null,
    livemode: false,
    max_redemptions: null,
    name: null,
    percent_off: null,
    redeem_by: null,
    times_redeemed: 0,
    valid: true,
    ...details,
    metadata: mergeMetadata(params.metadata),
    [HIDDEN]: { products: scope?.products, currencyOptions },
  };
  const { id, redeem_by } = coupon;
  if (redeem_by !== null) {
    account.at(redeem_by + 1, () => {
      const current = account.store('coupon').find(id);
      // The id may since have been deleted and used again.
      if (current?.redeem_by === redeem_by) invalidate(account, current);
    });
  }
  return account.add(coupon, 'coupon.created');
}

function assertDiscount({ amount_off, percent_off, ...params }: Params<typeof CREATE>): void {
  if (percent_off === undefined) {
    if (!amount_off) throw missingParameter('percent_off', 'A coupon needs percent_off or amount_off.');
    if (!params.currency) throw missingParameter('currency', 'amount_off needs a currency.');
    return;
  }
  if (amount_off) throw exclusiveParameters('amount_off', 'percent_off');
  if (params.currency_options) throw exclusiveParameters('currency_options', 'percent_off');
  if (percent_off === 0 || percent_off > 100) {
    throw invalidRequest('percent_off must be above 0 and at most 100.', { param: 'percent_off' });
  }
}

function assertLifetime(
  { duration, duration_in_months, redeem_by }: Params<typeof CREATE>,
  now: number,
): void {
  if ((duration === 'repeating') !== (duration_in_months !== undefined)) {
    const message = 'duration=repeating and duration_in_months go together.';
    throw invalidRequest(message, { param: 'duration_in_months' });
  }
  if (redeem_by !== undefined && redeem_by <= now) {
    throw invalidRequest('redeem_by must be in the future.', { param: 'redeem_by' });
  }
}

function updateCoupon({ account, id, params }: Call<typeof UPDATE>): Coupon {
  const coupon = account.store('coupon').get(id);
  if (params.currency_options && !coupon.amount_off)
    throw exclusiveParameters('currency_options', 'percent_off');
  const currencyOptions = { ...coupon[HIDDEN].currencyOptions, ...params.currency_options };
  const changes = {
    name: params.name,
    metadata: mergeMetadata(params.metadata, coupon.metadata),
    [HIDDEN]: { ...coupon[HIDDEN], currencyOptions },
  };
  return account.update(coupon, changes, 'coupon.updated');
}

function deleteCoupon({ account, id }: Call): object {
  account.emit('coupon.deleted', invalidate(account, account.store('coupon').get(id)));
  return account.store('coupon').delete(id);
}

export function redeemCoupon(account: Account, coupon: Coupon): void {
  const redeemed = account.update(coupon, { times_redeemed: coupon.times_redeemed + 1 });
  if (redeemed.times_redeemed === redeemed.max_redemptions) invalidate(account, redeemed);
}

/** Its promotion codes end with it. */
function invalidate(account: Account, coupon: Coupon): Coupon {
  for (const code of account.store('promotion_code').all({ 'promotion.coupon': coupon.id })) {
    account.update(code, { active: false }, 'promotion_code.updated');
  }
  return account.update(coupon, { valid: false });
}

function currencyOptionsOf(coupon: Coupon): object | null {
  if (coupon.currency === null || coupon.amount_off === null) return null;
  return { ...coupon[HIDDEN].currencyOptions, [coupon.currency]: { amount_off: coupon.amount_off } };
}
