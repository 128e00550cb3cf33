import { currency, positiveAmount } from '../payments/money.js';
import type { Account } from '../state/account.js';
import type { Criteria } from '../state/collection.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { type Metadata, mergeMetadata, metadata, timestamp } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import {
  boolean,
  group,
  integer,
  matching,
  oneOf,
  refine,
  required,
  text,
  unsimulated,
} from '../wire/schema.js';
import type { Coupon } from './coupons.js';

export interface PromotionCode extends ApiObject {
  object: 'promotion_code';
  active: boolean;
  code: string;
  customer: string | null;
  expires_at: number | null;
  max_redemptions: number | null;
  metadata: Metadata;
  promotion: { type: 'coupon'; coupon: string };
  restrictions: {
    first_time_transaction: boolean;
    minimum_amount: number | null;
    minimum_amount_currency: string | null;
  };
  times_redeemed: number;
  /** Codes are matched in any case. */
  [HIDDEN]: { upperCaseCode: string };
}

const COUPON_PARAM = 'promotion[coupon]';
const NO_RESTRICTIONS = {
  first_time_transaction: false,
  minimum_amount: null,
  minimum_amount_currency: null,
};

const restrictions = refine(
  group({
    first_time_transaction: boolean,
    minimum_amount: positiveAmount,
    minimum_amount_currency: currency,
    ...unsimulated('currency_options'),
  }),
  (given, param) => {
    if (Boolean(given.minimum_amount) === Boolean(given.minimum_amount_currency)) return given;
    const message = 'minimum_amount and minimum_amount_currency go together.';
    throw invalidRequest(message, { param: `${param}[minimum_amount_currency]` });
  },
);

const CREATE = {
  promotion: required(group({ type: required(oneOf(['coupon'])), coupon: required(text()) })),
  active: boolean,
  code: matching(/^[\w-]{1,500}$/, 'letters, digits, hyphens and underscores'),
  customer: text(),
  expires_at: timestamp,
  max_redemptions: integer(1),
  metadata,
  restrictions,
  ...unsimulated('customer_account'),
};
const UPDATE = { active: boolean, metadata, ...unsimulated('restrictions') };
const FILTERS = {
  active: boolean,
  code: text(),
  coupon: text(),
  customer: text(),
  ...unsimulated('customer_account'),
};

export const promotionCodes: Resource<PromotionCode> = {
  name: 'promotion_codes',
  object: 'promotion_code',
  events: ['promotion_code.created', 'promotion_code.updated'],
  indexes: ['active', 'customer', 'promotion.coupon', 'upperCaseCode'],
  links: { customer: { to: 'customer' }, 'promotion.coupon': { to: 'coupon' } },
  routes: {
    create: route('POST /v1/promotion_codes', CREATE, createCode),
    retrieve: retrieveRoute('/v1/promotion_codes/:id', 'promotion_code'),
    update: route('POST /v1/promotion_codes/:id', UPDATE, updateCode),
    list: listRoute('/v1/promotion_codes', 'promotion_code', FILTERS, criteriaOf),
  },
};

function createCode({ account, params }: Call<typeof CREATE>): PromotionCode {
  const coupon = account.store('coupon').get(params.promotion.coupon, COUPON_PARAM);
  if (params.customer) account.store('customer').get(params.customer, 'customer');
  const code = params.code ?? account.newId('', 8).toUpperCase();
  const promotionCode: PromotionCode = {
    id: account.newId('promo_'),
    object: 'promotion_code',
    active: true,
    created: account.now(),
    customer: null,
    customer_account: null,
    expires_at: coupon.redeem_by,
    livemode: false,
    max_redemptions: null,
    times_redeemed: 0,
    ...params,
    code,
    metadata: mergeMetadata(params.metadata),
    restrictions: { ...NO_RESTRICTIONS, ...params.restrictions },
    [HIDDEN]: { upperCaseCode: code.toUpperCase() },
  };
  assertRedeemable(account, promotionCode);
  assertWithinCoupon(promotionCode, coupon);
  if (promotionCode.active) assertUnique(account, promotionCode);
  const { id, expires_at } = promotionCode;
  if (expires_at !== null) {
    account.at(expires_at + 1, () =>
      account.update(account.store('promotion_code').get(id), { active: false }),
    );
  }
  return account.add(promotionCode, 'promotion_code.created');
}

function updateCode({ account, id, params }: Call<typeof UPDATE>): PromotionCode {
  const code = account.store('promotion_code').get(id);
  if (params.active && !code.active) {
    assertRedeemable(account, code);
    assertUnique(account, code);
  }
  const changes = { ...params, metadata: mergeMetadata(params.metadata, code.metadata) };
  return account.update(code, changes, 'promotion_code.updated');
}

function assertRedeemable(account: Account, { promotion, expires_at }: PromotionCode): void {
  if (!account.store('coupon').find(promotion.coupon)?.valid) {
    const message = `The coupon ${promotion.coupon} is no longer valid.`;
    throw invalidRequest(message, { code: 'coupon_expired', param: COUPON_PARAM });
  }
  if (expires_at !== null && expires_at < account.now()) {
    throw invalidRequest('expires_at is in the past.', { param: 'expires_at' });
  }
}

function assertWithinCoupon(code: PromotionCode, coupon: Coupon): void {
  if ((code.expires_at ?? 0) > (coupon.redeem_by ?? Infinity)) {
    throw invalidRequest("expires_at cannot be after the coupon's redeem_by.", { param: 'expires_at' });
  }
  if ((code.max_redemptions ?? 0) > (coupon.max_redemptions ?? Infinity)) {
    throw invalidRequest("max_redemptions cannot be above the coupon's.", { param: 'max_redemptions' });
  }
}

/** Two active codes may read the same only if they are for different customers. */
function assertUnique(account: Account, { code, customer }: PromotionCode): void {
  const namesakes = account.store('promotion_code').all({ upperCaseCode: code.toUpperCase(), active: true });
  if (namesakes.some((other) => !customer || !other.customer || other.customer === customer)) {
    throw invalidRequest(`There is already an active promotion code ${code}.`, { param: 'code' });
  }
}

function criteriaOf({ params: { code, coupon, ...fields } }: Call<typeof FILTERS>): Criteria {
  return { ...fields, upperCaseCode: code?.toUpperCase(), 'promotion.coupon': coupon };
}
