// Invoice items and the lines of invoices. Nothing here is stored.
import type { Customer } from '../resources/customers.js';
import type { Price } from '../resources/prices.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { listedAmountOf, unitAmountOf } from './items.js';
import type { InvoiceItem, InvoiceLine, Pricing, Subscription, SubscriptionItem } from './objects.js';

type ItemFields = Pick<InvoiceItem, 'amount' | 'currency' | 'pricing' | 'quantity'> & Partial<InvoiceItem>;

export function pricingOf(price: Price, currency: string): Pricing {
  return {
    price_details: { price: price.id, product: price.product },
    type: 'price_details',
    unit_amount_decimal: String(unitAmountOf(price, currency)),
  };
}

export function describeItem(account: Account, { price, quantity }: SubscriptionItem): string {
  return `${quantity} × ${account.store('product').lastKnown(price.product)?.name}`;
}

export function newInvoiceItem(
  account: Account,
  customer: Pick<Customer, 'id' | 'test_clock'>,
  fields: ItemFields,
): InvoiceItem {
  const now = account.now();
  return {
    id: account.newId('ii_'),
    object: 'invoiceitem',
    customer: customer.id,
    customer_account: null,
    date: now,
    description: null,
    discountable: fields.amount >= 0,
    discounts: [],
    invoice: null,
    livemode: false,
    metadata: {},
    parent: null,
    period: { start: now, end: now },
    proration: false,
    quantity_decimal: String(fields.quantity),
    tax_rates: [],
    test_clock: customer.test_clock,
    ...fields,
  };
}

/** The line for an item's current period. A trial's is free. */
export function lineOfSubscriptionItem(
  account: Account,
  subscription: Subscription,
  item: SubscriptionItem,
  share?: { amountMinor: number; isProration: boolean },
): InvoiceLine {
  const { currency, metadata, status } = subscription;
  const isTrial = status === 'trialing';
  const details = {
    invoice_item: null,
    proration: share?.isProration ?? false,
    proration_details: { credited_items: null },
    subscription: subscription.id,
    subscription_item: item.id,
  };
  return newLine(account, null, {
    amount: share?.amountMinor ?? (isTrial ? 0 : listedAmountOf(item, currency)),
    currency,
    description: `${isTrial ? 'Trial of ' : ''}${describeItem(account, item)}`,
    discountable: true,
    metadata,
    parent: {
      invoice_item_details: null,
      subscription_item_details: details,
      type: 'subscription_item_details',
    },
    period: { start: item.current_period_start, end: item.current_period_end },
    pricing: pricingOf(item.price, currency),
    quantity: item.quantity,
    subscription: subscription.id,
  });
}

export function lineOfInvoiceItem(account: Account, item: InvoiceItem): InvoiceLine {
  const { amount, currency, description, discountable, metadata, period, pricing, proration, quantity } =
    item;
  const { subscription = null, subscription_item } = item.parent?.subscription_details ?? {};
  const details = {
    invoice_item: item.id,
    proration,
    proration_details: { credited_items: null },
    subscription,
  };
  const parent = {
    invoice_item_details: subscription_item ? null : details,
    subscription_item_details: subscription_item ? { ...details, subscription_item } : null,
    type: subscription_item ? 'subscription_item_details' : 'invoice_item_details',
  };
  const copied = { amount, currency, description, discountable, metadata, period, pricing, quantity };
  return newLine(account, item.id, { ...copied, parent, subscription });
}

function newLine(
  account: Account,
  invoiceItem: string | null,
  fields: Pick<InvoiceLine, 'amount' | 'discountable' | 'pricing'> & Record<string, unknown>,
): InvoiceLine {
  return {
    id: account.newId('il_'),
    object: 'line_item',
    ...fields,
    discounts: [],
    livemode: false,
    quantity_decimal: String(fields.quantity),
    subtotal: fields.amount,
    taxes: [],
    [HIDDEN]: { invoiceItem },
  };
}
