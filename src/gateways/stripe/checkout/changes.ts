// What a buyer may change about an order before paying.
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { withdrawChallenge } from './completion.js';
import { discountFault } from './discounts.js';
import { essentialItems, type Line, type Order } from './order.js';
import { withOrder } from './session-fields.js';
import type { Change, Problem } from './visit.js';

const FIELDS: Record<Change['kind'], string | null> = {
  'item-quantity': 'quantity',
  'offer-quantity': 'quantity',
  'promotion-code': 'promotionCode',
  'remove-discount': 'promotionCode',
  'shipping-option': null,
  'tax-country': null,
};

export function applyChange(account: Account, session: CheckoutSession, change: Change): Problem | undefined {
  const { order, params } = session[HIDDEN];
  // Without automatic tax, the country changes nothing.
  if (change.kind === 'tax-country' && !order?.tax) return undefined;
  const refusal: Problem = { field: FIELDS[change.kind], reason: 'invalid' };
  if (refusal.field === 'promotionCode' && !params.allow_promotion_codes) return refusal;
  const customer = params.customer ?? null;
  let changed = order && changedOrder(account, order, change, customer);
  if (!changed) return refusal;
  if (discountFault(account, changed, customer)) {
    // The merchant's own discount stays, while the buyer's code lapses.
    if (change.kind === 'promotion-code' || !params.allow_promotion_codes) return refusal;
    changed = { ...changed, discount: null };
  }
  withdrawChallenge(account, session);
  withOrder(account, session, changed);
  return undefined;
}

function changedOrder(
  account: Account,
  order: Order,
  change: Change,
  customer: string | null,
): Order | undefined {
  switch (change.kind) {
    case 'item-quantity': {
      if (!allows(order.items[change.index], change.quantity)) return undefined;
      const changed = { ...order, items: withQuantity(order.items, change) };
      return essentialItems(changed).some((line) => line.quantity > 0) ? changed : undefined;
    }
    case 'offer-quantity': {
      const offer = order.offers[change.index];
      const isAllowed = offer && (change.quantity === 0 || allows(offer, change.quantity));
      return isAllowed ? { ...order, offers: withQuantity(order.offers, change) } : undefined;
    }
    case 'promotion-code': {
      const codes = account
        .store('promotion_code')
        .all({ upperCaseCode: change.code.trim().toUpperCase(), active: true });
      const code = codes.find((candidate) => candidate.customer === null || candidate.customer === customer);
      const coupon = code && account.store('coupon').find(code.promotion.coupon);
      return code && coupon && { ...order, discount: { code, coupon } };
    }
    case 'remove-discount':
      return { ...order, discount: null };
    case 'shipping-option':
      return order.shippingOptions[change.index] && { ...order, chosenShipping: change.index };
    case 'tax-country':
      return { ...order, tax: { country: /^[A-Z]{2}$/.test(change.country) ? change.country : null } };
  }
}

function allows(line: Line | undefined, quantity: number): boolean {
  if (!line?.range) return quantity === line?.firstQuantity;
  return Number.isInteger(quantity) && quantity >= line.range.minimum && quantity <= line.range.maximum;
}

function withQuantity(
  lines: readonly Line[],
  { index, quantity }: { index: number; quantity: number },
): Line[] {
  return lines.map((line, place) => (place === index ? { ...line, quantity } : line));
}
