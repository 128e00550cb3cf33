// What an order costs.
import { shareDiscount } from './discounts.js';
import { chosenLines, type Line, type Order } from './order.js';
import { taxOn } from './tax.js';

interface Amounts {
  subtotalMinor: number;
  discountMinor: number;
  taxMinor: number;
}

/** What is due today. */
export interface Totals extends Amounts {
  lines: (Amounts & { line: Line })[];
  shippingMinor: number;
  shippingTaxMinor: number;
  totalMinor: number;
}

export function totalsOf(order: Order): Totals {
  const country = order.tax?.country;
  const shareDue = order.schedule?.shareDue ?? 1;
  const dueToday = (line: Line): number => Math.round(listed(line) * (line.price.recurring ? shareDue : 1));
  const chosen = chosenLines(order);
  const discounts = shareDiscount(order, chosen, dueToday);
  const lines = chosen.map((line, index) => {
    const subtotalMinor = dueToday(line);
    const discountMinor = discounts[index] ?? 0;
    return { line, subtotalMinor, discountMinor, taxMinor: taxOn(subtotalMinor - discountMinor, country) };
  });
  const subtotalMinor = sum(lines.map((line) => line.subtotalMinor));
  const discountMinor = sum(discounts);
  const shippingMinor = order.shippingOptions[order.chosenShipping]?.amountMinor ?? 0;
  const shippingTaxMinor = taxOn(shippingMinor, country);
  const taxMinor = sum(lines.map((line) => line.taxMinor)) + shippingTaxMinor;
  const totalMinor = subtotalMinor - discountMinor + shippingMinor + taxMinor;
  return { lines, subtotalMinor, discountMinor, shippingMinor, shippingTaxMinor, taxMinor, totalMinor };
}

/** The chosen lines at their full prices, whatever is due today. */
export function listedTotal(order: Order): number {
  return sum(chosenLines(order).map(listed));
}

/** A full period before tax. Only a discount that lasts for ever is taken off. */
export function periodTotal(order: Order): number {
  const lines = chosenLines(order).filter((line) => line.price.recurring);
  const discounts = order.discount?.coupon.duration === 'forever' ? shareDiscount(order, lines, listed) : [];
  return sum(lines.map(listed)) - sum(discounts);
}

function listed(line: Line): number {
  return line.unitMinor * line.quantity;
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
