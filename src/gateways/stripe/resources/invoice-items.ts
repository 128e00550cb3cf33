import { withLines } from '../billing/drafts.js';
import { notEditable } from '../billing/invoice-requests.js';
import { choosePrice, storeInlinePrice, unitAmountOf } from '../billing/items.js';
import { lineOfInvoiceItem, newInvoiceItem, pricingOf } from '../billing/lines.js';
import type { Invoice, InvoiceItem, InvoiceLine } from '../billing/objects.js';
import { priceData, quantity } from '../billing/parameters.js';
import { assertCurrency } from '../billing/starting.js';
import { onClockOf } from '../billing/time.js';
import { currency } from '../payments/money.js';
import type { Account } from '../state/account.js';
import type { Criteria } from '../state/collection.js';
import { HIDDEN, type Resource } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter } from '../wire/errors.js';
import { clearableText, mergeMetadata, metadata, timestamp } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { boolean, group, integer, type Params, refine, required, text, unsimulated } from '../wire/schema.js';
import type { Price } from './prices.js';

const period = refine(group({ start: required(timestamp), end: required(timestamp) }), (given, param) => {
  if (given.end < given.start) throw invalidRequest(`${param} cannot end before it starts.`, { param });
  return given;
});

const UPDATE = {
  amount: integer(-99_999_999, 99_999_999),
  description: clearableText,
  discountable: boolean,
  metadata,
  period,
  ...unsimulated('discounts', 'price_data', 'pricing', 'quantity', 'quantity_decimal', 'tax_behavior'),
  ...unsimulated('tax_code', 'tax_rates', 'unit_amount_decimal'),
};
const CREATE = {
  ...UPDATE,
  currency,
  customer: required(text()),
  invoice: text(),
  price_data: priceData,
  pricing: group({ price: required(text()) }),
  quantity,
  subscription: text(),
  ...unsimulated('customer_account'),
};
const FILTERS = { customer: text(), invoice: text(), pending: boolean, ...unsimulated('customer_account') };

export const invoiceItems: Resource<InvoiceItem> = {
  name: 'invoice_items',
  object: 'invoiceitem',
  events: ['invoiceitem.created', 'invoiceitem.deleted'],
  indexes: ['customer', 'invoice'],
  links: {
    customer: { to: 'customer' },
    invoice: { to: 'invoice' },
    'pricing.price_details.price': { to: 'price' },
    test_clock: { to: 'test_helpers.test_clock' },
  },
  subject: (item) => item.parent?.subscription_details.subscription ?? item.id,
  routes: {
    create: route('POST /v1/invoiceitems', CREATE, createItem),
    retrieve: retrieveRoute('/v1/invoiceitems/:id', 'invoiceitem'),
    update: route('POST /v1/invoiceitems/:id', UPDATE, updateItem),
    delete: route('DELETE /v1/invoiceitems/:id', {}, deleteItem),
    list: listRoute('/v1/invoiceitems', 'invoiceitem', FILTERS, criteriaOf),
  },
};

function createItem({ account, params }: Call<typeof CREATE>): InvoiceItem {
  const { customer: customerId, invoice: invoiceId = null, subscription } = params;
  const customer = account.store('customer').get(customerId, 'customer');
  for (const param of ['invoice', 'subscription'] as const) {
    const id = params[param];
    if (id && account.store(param).get(id, param).customer !== customerId)
      throw invalidRequest(`${id} belongs to another customer.`, { param });
  }
  const draft = draftOf(account, invoiceId);
  const price = priceOf(account, params);
  const billedIn = params.currency ?? draft?.currency ?? price?.currency ?? customer.currency;
  if (!billedIn) throw missingParameter('currency');
  if (draft && draft.currency !== billedIn)
    throw invalidRequest(`${draft.id} is in ${draft.currency}.`, { param: 'currency' });
  assertCurrency(customer, billedIn);

  const count = params.quantity ?? 1;
  const amount = price ? unitAmountOf(price, billedIn, 'pricing') * count : (params.amount ?? 0);
  const fresh = onClockOf(account, customer, () =>
    newInvoiceItem(account, customer, {
      amount,
      currency: billedIn,
      description: price ? account.store('product').lastKnown(price.product)?.name : null,
      invoice: invoiceId,
      parent: subscription ? { subscription_details: { subscription }, type: 'subscription_details' } : null,
      pricing: price
        ? pricingOf(price, billedIn)
        : { type: 'price_details', unit_amount_decimal: String(amount) },
      quantity: count,
    }),
  );
  const item = account.add(amended(fresh, params), 'invoiceitem.created');
  if (price) storeInlinePrice(account, price);
  account.update(customer, { currency: billedIn }, 'customer.updated');
  if (draft) relist(account, draft, [...draft[HIDDEN].lines, lineOfInvoiceItem(account, item)]);
  return item;
}

function updateItem({ account, id, params }: Call<typeof UPDATE>): InvoiceItem {
  const current = account.store('invoiceitem').get(id);
  const draft = draftOf(account, current.invoice);
  const item = account.update(current, amended(current, params));
  if (!draft) return item;
  const lines = draft[HIDDEN].lines.map((line) =>
    line[HIDDEN].invoiceItem === id ? { ...lineOfInvoiceItem(account, item), id: line.id } : line,
  );
  relist(account, draft, lines);
  return item;
}

function deleteItem({ account, id }: Call): object {
  const item = account.store('invoiceitem').get(id);
  const draft = draftOf(account, item.invoice);
  const deleted = account.store('invoiceitem').delete(id);
  account.emit('invoiceitem.deleted', item);
  if (draft)
    relist(
      account,
      draft,
      draft[HIDDEN].lines.filter((line) => line[HIDDEN].invoiceItem !== id),
    );
  return deleted;
}

function amended(item: InvoiceItem, params: Params<typeof UPDATE>): InvoiceItem {
  const { amount, description = item.description, discountable = item.discountable } = params;
  const labels = { description, discountable, metadata: mergeMetadata(params.metadata, item.metadata) };
  const changed = { ...item, ...labels, period: params.period ?? item.period };
  if (amount === undefined) return changed;
  const pricing = { type: 'price_details', unit_amount_decimal: String(amount) } as const;
  return { ...changed, amount, pricing, quantity: 1, quantity_decimal: '1' };
}

/** Undefined for an item that has only an amount. */
function priceOf(account: Account, params: Params<typeof CREATE>): Price | undefined {
  const { amount, price_data, pricing } = params;
  if (amount !== undefined) {
    const other = (['price_data', 'pricing', 'quantity'] as const).find((name) => params[name] !== undefined);
    if (other) throw exclusiveParameters('amount', other);
    return undefined;
  }
  if (pricing && price_data) throw exclusiveParameters('pricing', 'price_data');
  if (!pricing && !price_data) throw missingParameter('amount', 'Give amount, pricing or price_data.');
  const price = choosePrice(account, pricing ?? { price_data }, pricing ? 'pricing' : '');
  if (price.recurring) throw invalidRequest('An invoice item needs a one-time price.', { param: 'pricing' });
  return price;
}

function draftOf(account: Account, id: string | null): Invoice | undefined {
  const invoice = account.store('invoice').find(id ?? '');
  if (invoice && invoice.status !== 'draft') throw notEditable(invoice, 'invoice');
  return invoice;
}

function relist(account: Account, draft: Invoice, lines: InvoiceLine[]): void {
  account.update(draft, withLines(draft, lines), 'invoice.updated');
}

function criteriaOf({ account, params: { pending, ...fields } }: Call<typeof FILTERS>): Criteria {
  if (pending === undefined) return fields;
  const items = account.store('invoiceitem').all(fields);
  return { id: items.filter(({ invoice }) => (invoice === null) === pending).map(({ id }) => id) };
}
