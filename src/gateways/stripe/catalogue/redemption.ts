// Whether a coupon or promotion code applies to a purchase, and what it takes off.
import { type Coupon, redeemCoupon } from '../resources/coupons.js';
import type { PromotionCode } from '../resources/promotion-codes.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';

export interface Offer {
  coupon: Coupon;
  code: PromotionCode | null;
}

export interface Purchase {
  currency: string;
  parts: readonly { product: string | undefined; amountMinor: number }[];
}

/** `given` has one of the two ids. */
export function findOffer(account: Account, given: { coupon?: string; promotion_code?: string }): Offer {
  const code = given.promotion_code
    ? account.store('promotion_code').get(given.promotion_code, 'discounts[0][promotion_code]')
    : null;
  const couponId = code?.promotion.coupon ?? given.coupon ?? '';
  return { code, coupon: account.store('coupon').get(couponId, 'discounts[0][coupon]') };
}

/** Why the offer cannot be used now, if it cannot. */
export function offerFault(
  account: Account,
  { coupon, code }: Offer,
  { currency, parts }: Purchase,
  customer: string | null,
): string | undefined {
  if (!account.store('coupon').find(coupon.id)?.valid) return 'The coupon is no longer valid.';
  if (!parts.some(({ product }) => covers(coupon, product)))
    return 'The coupon applies to none of the items.';
  if (coupon.amount_off !== null && amountOff(coupon, currency) === undefined)
    return `The coupon has no amount in ${currency}.`;
  if (!code) return undefined;

  const { first_time_transaction, minimum_amount, minimum_amount_currency } = code.restrictions;
  if (!account.store('promotion_code').get(code.id).active) return 'The promotion code is not active.';
  if (code.customer !== null && code.customer !== customer)
    return 'The promotion code is for another customer.';
  const charges = first_time_transaction && customer ? account.store('charge').all({ customer }) : [];
  if (charges.some(({ paid }) => paid)) return 'The promotion code is only for a first purchase.';
  const listedMinor = parts.reduce((total, part) => total + part.amountMinor, 0);
  if (minimum_amount !== null && (minimum_amount_currency !== currency || listedMinor < minimum_amount)) {
    return "The order is below the promotion code's minimum.";
  }
  return undefined;
}

/** Shares the discount out over the parts, in amounts that add up exactly. */
export function shareCoupon(coupon: Coupon | undefined, { currency, parts }: Purchase): number[] {
  const bases = parts.map((part) => (coupon && covers(coupon, part.product) ? part.amountMinor : 0));
  let baseLeft = bases.reduce((total, base) => total + base, 0);
  if (!coupon) return bases;
  let discountLeft =
    coupon.percent_off === null
      ? Math.min(baseLeft, amountOff(coupon, currency) ?? 0)
      : Math.round((baseLeft * coupon.percent_off) / 100);
  return bases.map((base) => {
    const share = base === 0 ? 0 : Math.round((discountLeft * base) / baseLeft);
    discountLeft -= share;
    baseLeft -= base;
    return share;
  });
}

export function redeem(account: Account, { coupon, code }: Offer): void {
  if (code) {
    const current = account.store('promotion_code').get(code.id);
    const times_redeemed = current.times_redeemed + 1;
    account.update(current, {
      times_redeemed,
      active: current.active && times_redeemed !== current.max_redemptions,
    });
  }
  const current = account.store('coupon').find(coupon.id);
  if (current) redeemCoupon(account, current);
}

function covers(coupon: Coupon, product: string | undefined): boolean {
  return coupon[HIDDEN].products?.includes(product ?? '') ?? true;
}

function amountOff(coupon: Coupon, currency: string): number | undefined {
  if (coupon.currency === currency) return coupon.amount_off ?? undefined;
  return coupon[HIDDEN].currencyOptions[currency]?.amount_off;
}
