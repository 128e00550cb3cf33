// What a merchant can ask of an invoice.
import { customersMethod } from '../payments/methods.js';
import { currency } from '../payments/money.js';
import type { Account } from '../state/account.js';
import { exclusiveParameters, invalidRequest, missingParameter } from '../wire/errors.js';
import { clearableText, mergeMetadata, metadata, timestamp } from '../wire/fields.js';
import type { Call } from '../wire/route.js';
import { boolean, integer, oneOf, type Params, required, text, unsimulated } from '../wire/schema.js';
import {
  chargeInvoice,
  methodOfInvoice,
  needsBuyer,
  noPaymentMethod,
  withAutoAdvance,
} from './collection.js';
import { newInvoice, pendingItems, storeDraft } from './drafts.js';
import { assertInvoiceStatus, finalizeInvoice, markPaid, NO_COLLECTION } from './invoice-flow.js';
import type { Invoice } from './objects.js';
import { collectionMethod, noAutomaticTax } from './parameters.js';
import { DAY_SECONDS } from './periods.js';
import { assertCurrency } from './starting.js';
import { onClockOf } from './time.js';

export const UPDATE_INVOICE = {
  auto_advance: boolean,
  automatic_tax: noAutomaticTax,
  default_payment_method: clearableText,
  description: clearableText,
  footer: clearableText,
  metadata,
  ...unsimulated('account_tax_ids', 'application_fee_amount', 'automatically_finalizes_at', 'custom_fields'),
  ...unsimulated('collection_method', 'days_until_due', 'due_date'),
  ...unsimulated('default_source', 'default_tax_rates', 'discounts', 'effective_at', 'issuer', 'number'),
  ...unsimulated('on_behalf_of', 'payment_settings', 'rendering', 'shipping_cost', 'shipping_details'),
  ...unsimulated('statement_descriptor', 'transfer_data'),
};
export const CREATE_INVOICE = {
  ...UPDATE_INVOICE,
  collection_method: collectionMethod,
  currency,
  customer: required(text()),
  days_until_due: integer(0, 3650),
  due_date: timestamp,
  pending_invoice_items_behavior: oneOf(['exclude', 'include']),
  subscription: text(),
  ...unsimulated('customer_account', 'from_invoice'),
};
export const FINALIZE_INVOICE = { auto_advance: boolean };
export const PAY_INVOICE = {
  off_session: boolean,
  paid_out_of_band: boolean,
  payment_method: text(),
  ...unsimulated('forgive', 'mandate', 'source'),
};

export function createInvoice({ account, params }: Call<typeof CREATE_INVOICE>): Invoice {
  const customer = account.store('customer').get(params.customer, 'customer');
  const subscription = params.subscription
    ? account.store('subscription').get(params.subscription, 'subscription')
    : undefined;
  if (subscription && subscription.customer !== customer.id) {
    throw invalidRequest(`${subscription.id} belongs to another customer.`, { param: 'subscription' });
  }
  const billed = { customer: customer.id, currency: params.currency ?? customer.currency ?? 'usd' };
  assertCurrency(customer, billed.currency);
  return onClockOf(account, customer, () => {
    const waiting = pendingItems(account, billed, subscription?.id);
    const included = params.pending_invoice_items_behavior === 'include' ? waiting : [];
    const items = subscription ? waiting.filter(({ parent }) => parent) : included;
    const draft = {
      ...newInvoice(account, customer, billed.currency, { reason: 'manual', items }, subscription),
      collection_method: params.collection_method ?? 'charge_automatically',
      due_date: dueDateOf(params, account.now()),
    };
    return storeDraft(account, amended(account, draft, params));
  });
}

export function updateInvoice(
  account: Account,
  invoice: Invoice,
  params: Params<typeof UPDATE_INVOICE>,
): Invoice {
  const isUnsettled = invoice.status === 'draft' || invoice.status === 'open';
  const param = Object.keys(params).find((name) => name !== 'metadata');
  if (param && !isUnsettled) throw notEditable(invoice, param);
  return account.update(invoice, amended(account, invoice, params), 'invoice.updated');
}

export function deleteInvoice(account: Account, invoice: Invoice): object {
  assertInvoiceStatus(invoice, ['draft'], 'deleted');
  if (invoice.billing_reason !== 'manual')
    throw invalidRequest("A subscription's invoice cannot be deleted.");
  for (const item of account.store('invoiceitem').all({ invoice: invoice.id })) {
    account.store('invoiceitem').delete(item.id);
    account.emit('invoiceitem.deleted', item);
  }
  const deleted = account.store('invoice').delete(invoice.id);
  account.emit('invoice.deleted', invoice);
  return deleted;
}

export function finalizeOnRequest(
  account: Account,
  draft: Invoice,
  params: Params<typeof FINALIZE_INVOICE>,
): Invoice {
  assertInvoiceStatus(draft, ['draft'], 'finalized');
  account.store('customer').get(draft.customer, 'customer');
  return finalizeInvoice(account, amended(account, draft, params));
}

/** A draft is finalized first. A decline is a 402, and leaves the invoice open. */
export function payInvoice(account: Account, given: Invoice, params: Params<typeof PAY_INVOICE>): Invoice {
  assertInvoiceStatus(given, ['draft', 'open', 'uncollectible'], 'paid');
  const { off_session: isBuyerAway = true, paid_out_of_band: isOutOfBand, payment_method: methodId } = params;
  if (isOutOfBand && methodId) throw exclusiveParameters('paid_out_of_band', 'payment_method');
  const method = methodId
    ? customersMethod(account, given.customer, methodId, 'payment_method')
    : methodOfInvoice(account, given);
  const invoice = given.status === 'draft' ? finalizeOnRequest(account, given, {}) : given;
  if (invoice.status === 'paid') return invoice;
  if (isOutOfBand) return markPaid(account, invoice, true);
  if (!method) throw noPaymentMethod(invoice.customer);
  if (chargeInvoice(account, invoice, method, isBuyerAway).status === 'requires_action')
    throw needsBuyer('invoice_payment_intent_requires_action');
  return account.store('invoice').get(invoice.id);
}

export function notEditable(invoice: Invoice, param?: string): Error {
  const message = `${invoice.id} is ${invoice.status}, and can no longer be changed in that way.`;
  return invalidRequest(message, { code: 'invoice_not_editable', param });
}

/** The invoice with a request's changes. It is not stored. */
function amended(account: Account, invoice: Invoice, params: Params<typeof UPDATE_INVOICE>): Invoice {
  const {
    auto_advance: advances = invoice.auto_advance,
    default_payment_method = invoice.default_payment_method,
    description = invoice.description,
    footer = invoice.footer,
  } = params;
  if (params.default_payment_method)
    customersMethod(account, invoice.customer, params.default_payment_method, 'default_payment_method');
  const labels = { description, footer, metadata: mergeMetadata(params.metadata, invoice.metadata) };
  const changed = { ...invoice, ...labels, default_payment_method };
  if (advances === invoice.auto_advance) return changed;
  return advances ? withAutoAdvance(account, changed) : { ...changed, ...NO_COLLECTION };
}

function dueDateOf(params: Params<typeof CREATE_INVOICE>, now: number): number | null {
  const { collection_method: method, days_until_due: days, due_date: date } = params;
  if (days !== undefined && date !== undefined) throw exclusiveParameters('days_until_due', 'due_date');
  const due = days === undefined ? date : now + days * DAY_SECONDS;
  if (method === 'send_invoice' && due === undefined) throw missingParameter('days_until_due');
  if (method !== 'send_invoice' && due !== undefined) {
    const param = days === undefined ? 'due_date' : 'days_until_due';
    throw invalidRequest(`${param} needs collection_method=send_invoice.`, { param });
  }
  return due ?? null;
}
