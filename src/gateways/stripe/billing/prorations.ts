// Credits for unused time and debits for remaining time. Nothing here is stored.
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { cadenceOf, currentPeriodOf, ratesOf } from './items.js';
import { describeItem, newInvoiceItem, pricingOf } from './lines.js';
import type { InvoiceItem, Rate, Subscription } from './objects.js';
import { periodAround, prorate } from './periods.js';

/** In flexible mode a credit gives back what was billed. In classic mode it goes by the present price. */
export function creditableRates(subscription: Subscription): Rate[] {
  if (subscription.status === 'trialing') return [];
  return subscription.billing_mode.type === 'flexible' ? subscription[HIDDEN].billed : ratesOf(subscription);
}

/** One invoice item for each rate, for the time from `from` to the end of the subscription's period. */
export function prorations(
  account: Account,
  subscription: Subscription,
  kind: 'credit' | 'debit',
  rates: readonly Rate[],
  from: number,
): InvoiceItem[] {
  const { id, billing_cycle_anchor, currency, customer, items, test_clock } = subscription;
  const { end } = currentPeriodOf(subscription);
  // A short first period is still priced as a share of a whole one.
  const whole = periodAround(billing_cycle_anchor, cadenceOf(items.data), end - 1);
  return rates.map(({ item, amountMinor }) => {
    const shareMinor = prorate(amountMinor, whole, from);
    const fields = {
      amount: kind === 'credit' ? 0 - shareMinor : shareMinor,
      currency,
      description: `${kind === 'credit' ? 'Unused' : 'Remaining'} time on ${describeItem(account, item)}`,
      discountable: false,
      parent: {
        subscription_details: { subscription: id, subscription_item: item.id },
        type: 'subscription_details',
      },
      period: { start: from, end },
      pricing: { ...pricingOf(item.price, currency), unit_amount_decimal: null },
      proration: true,
      quantity: item.quantity,
    } as const;
    return newInvoiceItem(account, { id: customer, test_clock }, fields);
  });
}
