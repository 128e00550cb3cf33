// Draft invoices and their totals.
import { shareCoupon } from '../catalogue/redemption.js';
import { minimumOf } from '../payments/money.js';
import type { Customer } from '../resources/customers.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { lineOfInvoiceItem } from './lines.js';
import type { Invoice, InvoiceItem, InvoiceLine, Subscription } from './objects.js';
import type { Period } from './periods.js';

export interface DraftTerms {
  reason: Invoice['billing_reason'];
  /** The time in which its invoice items gathered, not the time that it pays for. Default: this moment. */
  period?: Period;
  items: readonly InvoiceItem[];
  /** They follow the lines of `items`. */
  lines?: readonly InvoiceLine[];
}

const SHOWN_LINES = 10;

/** It is not stored. */
export function newInvoice(
  account: Account,
  customer: Customer,
  currency: string,
  { reason, period, items, lines = [] }: DraftTerms,
  subscription?: Subscription,
): Invoice {
  const now = account.now();
  const details = subscription && { metadata: subscription.metadata, subscription: subscription.id };
  const invoice: Invoice = {
    id: account.newId(reason === 'upcoming' ? 'upcoming_in_' : 'in_'),
    object: 'invoice',
    ...UNUSED_FIELDS,
    ...customerFields(customer),
    amount_due: 0,
    amount_paid: 0,
    attempt_count: 0,
    attempted: false,
    auto_advance: false,
    automatically_finalizes_at: null,
    billing_reason: reason,
    collection_method: 'charge_automatically',
    created: now,
    currency,
    customer: customer.id,
    default_payment_method: null,
    description: null,
    due_date: null,
    effective_at: null,
    ending_balance: null,
    footer: customer.invoice_settings.footer,
    metadata: {},
    next_payment_attempt: null,
    number: null,
    parent: details
      ? { quote_details: null, subscription_details: details, type: 'subscription_details' }
      : null,
    period_end: period?.end ?? now,
    period_start: period?.start ?? now,
    starting_balance: customer.balance,
    status: 'draft',
    status_transitions: { finalized_at: null, marked_uncollectible_at: null, paid_at: null, voided_at: null },
    test_clock: customer.test_clock,
    total: 0,
    [HIDDEN]: {
      lines: [],
      discount: subscription?.[HIDDEN].discount ?? null,
      subscription: subscription?.id ?? null,
    },
  };
  return withLines(invoice, [...items.map((item) => lineOfInvoiceItem(account, item)), ...lines]);
}

export function subscriptionInvoice(
  account: Account,
  subscription: Subscription,
  terms: DraftTerms,
): Invoice {
  const customer = customerOf(account, subscription);
  return newInvoice(account, customer, subscription.currency, terms, subscription);
}

/** The invoice with those lines, and the totals that follow from them. */
export function withLines(invoice: Invoice, given: readonly InvoiceLine[]): Invoice {
  const { discount } = invoice[HIDDEN];
  const parts = given.map(({ amount, discountable, pricing }) => ({
    product: pricing.price_details?.product,
    amountMinor: discountable ? Math.max(amount, 0) : 0,
  }));
  const shares = shareCoupon(discount?.[HIDDEN].coupon, { currency: invoice.currency, parts });
  const discounts = (amount = 0): object[] => (discount ? [{ amount, discount: discount.id }] : []);
  const credits = (amount = 0): object[] => discounts(amount).map((part) => ({ ...part, type: 'discount' }));
  const lines = given.map((line, index) => ({
    ...line,
    discount_amounts: discounts(shares[index]),
    invoice: invoice.id,
    pretax_credit_amounts: credits(shares[index]),
  }));
  const subtotal = lines.reduce((sum, line) => sum + line.amount, 0);
  const discountMinor = shares.reduce((sum, share) => sum + share, 0);
  const total = subtotal - discountMinor;
  const owedMinor = total + invoice.starting_balance;
  // A credit, or too little to charge, goes to the customer's balance instead.
  const amount_due = owedMinor < minimumOf(invoice.currency) ? 0 : owedMinor;
  return {
    ...invoice,
    amount_due,
    amount_remaining: amount_due,
    discounts: discount ? [discount.id] : [],
    lines: {
      object: 'list',
      data: lines.slice(0, SHOWN_LINES),
      has_more: lines.length > SHOWN_LINES,
      url: `/v1/invoices/${invoice.id}/lines`,
    },
    subtotal,
    subtotal_excluding_tax: subtotal,
    total,
    total_discount_amounts: discounts(discountMinor),
    total_excluding_tax: total,
    total_pretax_credit_amounts: credits(discountMinor),
    [HIDDEN]: { ...invoice[HIDDEN], lines },
  };
}

/** Its invoice items must have been stored. */
export function storeDraft(account: Account, invoice: Invoice): Invoice {
  for (const line of invoice[HIDDEN].lines) {
    const item = account.store('invoiceitem').find(line[HIDDEN].invoiceItem ?? '');
    if (item) account.update(item, { invoice: invoice.id });
  }
  return account.add(invoice, 'invoice.created');
}

/** What waits for an invoice. A subscription's invoice leaves out the items of other subscriptions. */
export function pendingItems(
  account: Account,
  { customer, currency }: { customer: string; currency: string },
  subscription?: string,
): InvoiceItem[] {
  const waiting = account.store('invoiceitem').all({ customer, currency, invoice: null });
  return waiting.filter(
    ({ parent }) => !subscription || !parent || parent.subscription_details.subscription === subscription,
  );
}

/** Also one that has been deleted, since its invoices remain. */
export function customerOf(account: Account, owner: { customer: string }): Customer {
  return account.store('customer').lastKnown(owner.customer) as Customer;
}

export function customerFields(customer: Customer): Record<string, unknown> {
  return {
    customer_address: customer.address,
    customer_email: customer.email,
    customer_name: customer.name,
    customer_phone: customer.phone,
    customer_shipping: customer.shipping,
    customer_tax_exempt: customer.tax_exempt,
  };
}

const UNUSED_FIELDS = {
  account_country: 'US',
  account_name: null,
  account_tax_ids: null,
  amount_overpaid: 0,
  amount_shipping: 0,
  application: null,
  automatic_tax: { disabled_reason: null, enabled: false, liability: null, provider: null, status: null },
  custom_fields: null,
  customer_account: null,
  customer_tax_ids: [],
  default_source: null,
  default_tax_rates: [],
  from_invoice: null,
  hosted_invoice_url: null,
  invoice_pdf: null,
  issuer: { type: 'self' },
  last_finalization_error: null,
  latest_revision: null,
  livemode: false,
  on_behalf_of: null,
  payment_settings: { default_mandate: null, payment_method_options: null, payment_method_types: null },
  post_payment_credit_notes_amount: 0,
  pre_payment_credit_notes_amount: 0,
  receipt_number: null,
  rendering: null,
  shipping_cost: null,
  shipping_details: null,
  statement_descriptor: null,
  total_taxes: [],
  webhooks_delivered_at: null,
};
