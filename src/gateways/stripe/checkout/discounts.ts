// The discount of an order.
import { offerFault, type Purchase, shareCoupon } from '../catalogue/redemption.js';
import type { Account } from '../state/account.js';
import { chosenLines, type Line, type Order } from './order.js';

/** Why the order's discount cannot be used now, if it cannot. */
export function discountFault(account: Account, order: Order, customer: string | null): string | undefined {
  if (!order.discount) return undefined;
  const start = order.schedule?.start;
  if (order.discount.coupon.amount_off !== null && start?.kind === 'anchor' && start.isProrated)
    return 'A prorated period takes no amount_off coupon.';
  const purchase = purchaseOf(order, chosenLines(order), (line) => line.unitMinor * line.quantity);
  return offerFault(account, order.discount, purchase, customer);
}

export function shareDiscount(
  order: Order,
  lines: readonly Line[],
  amountOf: (line: Line) => number,
): number[] {
  return shareCoupon(order.discount?.coupon, purchaseOf(order, lines, amountOf));
}

function purchaseOf({ currency }: Order, lines: readonly Line[], amountOf: (line: Line) => number): Purchase {
  return {
    currency,
    parts: lines.map((line) => ({ product: line.product.id, amountMinor: amountOf(line) })),
  };
}
