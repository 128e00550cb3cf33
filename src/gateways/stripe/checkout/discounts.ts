// Whether a coupon or promotion code applies to an order, and what it takes off.
import { type Coupon, redeemCoupon } from '../resources/coupons.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { chosenLines, type Discount, type Line, type Order } from './order.js';

/** Why the order's discount cannot be used now, if it cannot. */
export function discountFault(account: Account, order: Order, customer: string | null): string | undefined {
  if (!order.discount) return undefined;
  const { coupon, code } = order.discount;
  const lines = chosenLines(order);
  const start = order.schedule?.start;
  if (!account.store('coupon').find(coupon.id)?.valid) return 'The coupon is no longer valid.';
  if (!lines.some((line) => covers(coupon, line))) return 'The coupon applies to none of the items.';
  if (coupon.amount_off !== null) {
    if (amountOff(coupon, order.currency) === undefined)
      return `The coupon has no amount in ${order.currency}.`;
    if (start?.kind === 'anchor' && start.isProrated) return 'A prorated period takes no amount_off coupon.';
  }
  if (!code) return undefined;

  const { first_time_transaction, minimum_amount, minimum_amount_currency } = code.restrictions;
  if (!account.store('promotion_code').get(code.id).active) return 'The promotion code is not active.';
  if (code.customer !== null && code.customer !== customer)
    return 'The promotion code is for another customer.';
  if (
    first_time_transaction &&
    customer &&
    account
      .store('charge')
      .all({ customer })
      .some(({ paid }) => paid)
  ) {
    return 'The promotion code is only for a first purchase.';
  }
  const listedMinor = lines.reduce((total, line) => total + line.unitMinor * line.quantity, 0);
  if (
    minimum_amount !== null &&
    (minimum_amount_currency !== order.currency || listedMinor < minimum_amount)
  ) {
    return "The order is below the promotion code's minimum.";
  }
  return undefined;
}

/** Shares the discount out over the lines, in parts that add up exactly. */
export function shareDiscount(
  order: Order,
  lines: readonly Line[],
  amountOf: (line: Line) => number,
): number[] {
  const coupon = order.discount?.coupon;
  const bases = lines.map((line) => (coupon && covers(coupon, line) ? amountOf(line) : 0));
  let baseLeft = bases.reduce((total, base) => total + base, 0);
  if (!coupon) return bases;
  let discountLeft =
    coupon.percent_off === null
      ? Math.min(baseLeft, amountOff(coupon, order.currency) ?? 0)
      : Math.round((baseLeft * coupon.percent_off) / 100);
  return bases.map((base) => {
    const share = base === 0 ? 0 : Math.round((discountLeft * base) / baseLeft);
    discountLeft -= share;
    baseLeft -= base;
    return share;
  });
}

export function redeem(account: Account, { coupon, code }: Discount): void {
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

function covers(coupon: Coupon, line: Line): boolean {
  return coupon[HIDDEN].products?.includes(line.product.id) ?? true;
}

function amountOff(coupon: Coupon, currency: string): number | undefined {
  if (coupon.currency === currency) return coupon.amount_off ?? undefined;
  return coupon[HIDDEN].currencyOptions[currency]?.amount_off;
}
