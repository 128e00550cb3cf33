import { INTENT_REACTIONS } from '../billing/collection.js';
import { assertInvoiceStatus, intentOf, markUncollectible, voidInvoice } from '../billing/invoice-flow.js';
import {
  CREATE_INVOICE,
  createInvoice,
  deleteInvoice,
  FINALIZE_INVOICE,
  finalizeOnRequest,
  PAY_INVOICE,
  payInvoice,
  UPDATE_INVOICE,
  updateInvoice,
} from '../billing/invoice-requests.js';
import type { Invoice, InvoiceLine, InvoicePayment } from '../billing/objects.js';
import { collectionMethod } from '../billing/parameters.js';
import { PREVIEW, previewInvoice } from '../billing/preview.js';
import { onClockOf } from '../billing/time.js';
import type { Account } from '../state/account.js';
import { Collection } from '../state/collection.js';
import { emptyLinks, HIDDEN, type List, type Resource } from '../state/objects.js';
import { type Call, listRoute, type Route, retrieveRoute, route } from '../wire/route.js';
import {
  group,
  integer,
  oneOf,
  type Params,
  required,
  type Shape,
  text,
  unsimulated,
} from '../wire/schema.js';

const PAGING = { limit: integer(1, 100), starting_after: text(), ending_before: text() };
const FILTERS = {
  collection_method: collectionMethod,
  customer: text(),
  status: oneOf(['draft', 'open', 'paid', 'uncollectible', 'void']),
  subscription: text(),
  ...unsimulated('customer_account', 'due_date'),
};
const PAYMENT_FILTERS = {
  invoice: text(),
  payment: group({
    type: required(oneOf(['payment_intent', 'payment_record'])),
    payment_intent: text(),
    ...unsimulated('payment_record'),
  }),
  status: oneOf(['canceled', 'open', 'paid']),
};

export const invoices: Resource<Invoice> = {
  name: 'invoices',
  object: 'invoice',
  events: [
    'invoice.created',
    'invoice.updated',
    'invoice.deleted',
    'invoice.finalized',
    'invoice.paid',
    'invoice.payment_succeeded',
    'invoice.payment_failed',
    'invoice.payment_action_required',
    'invoice.voided',
    'invoice.marked_uncollectible',
  ],
  indexes: ['customer', 'intent', 'status', 'subscription'],
  links: {
    ...emptyLinks('application', 'default_source', 'latest_revision', 'on_behalf_of'),
    confirmation_secret: { load: confirmationSecretOf },
    customer: { to: 'customer' },
    default_payment_method: { to: 'payment_method' },
    discounts: { to: 'discount' },
    lines: { to: 'line_item', isList: true },
    'parent.subscription_details.subscription': { to: 'subscription' },
    payments: {
      to: 'invoice_payment',
      isList: true,
      load: ({ id }, account) =>
        account.store('invoice_payment').list('/v1/invoice_payments', { where: { invoice: id } }),
    },
    test_clock: { to: 'test_helpers.test_clock' },
  },
  reactions: INTENT_REACTIONS,
  // By a public field, so that it also fits the copy in a made-up event.
  subject: (invoice) => invoice.parent?.subscription_details.subscription ?? invoice.id,
  routes: {
    create: route('POST /v1/invoices', CREATE_INVOICE, createInvoice),
    // Before `update`, whose pattern it also fits.
    create_preview: route('POST /v1/invoices/create_preview', PREVIEW, previewInvoice, {
      subject: ({ params }) => params.subscription,
    }),
    retrieve: retrieveRoute('/v1/invoices/:id', 'invoice'),
    update: action('POST /v1/invoices/:id', UPDATE_INVOICE, updateInvoice),
    delete: action('DELETE /v1/invoices/:id', {}, deleteInvoice),
    finalize: action('POST /v1/invoices/:id/finalize', FINALIZE_INVOICE, finalizeOnRequest),
    pay: action('POST /v1/invoices/:id/pay', PAY_INVOICE, payInvoice),
    void: action('POST /v1/invoices/:id/void', {}, (account, invoice) => {
      assertInvoiceStatus(invoice, ['open', 'uncollectible'], 'voided');
      return voidInvoice(account, invoice);
    }),
    mark_uncollectible: action('POST /v1/invoices/:id/mark_uncollectible', {}, (account, invoice) => {
      assertInvoiceStatus(invoice, ['open'], 'marked uncollectible');
      return markUncollectible(account, invoice);
    }),
    list: listRoute('/v1/invoices', 'invoice', FILTERS),
  },
};

export const invoiceLines: Resource<InvoiceLine> = {
  name: 'invoices',
  object: 'line_item',
  events: [],
  links: { 'pricing.price_details.price': { to: 'price' }, subscription: { to: 'subscription' } },
  routes: { list_lines: { ...route('GET /v1/invoices/:parent/lines', PAGING, listLines), isList: true } },
};

export const invoicePayments: Resource<InvoicePayment> = {
  name: 'invoice_payments',
  object: 'invoice_payment',
  events: ['invoice_payment.paid'],
  indexes: ['invoice', 'payment.payment_intent'],
  links: { invoice: { to: 'invoice' }, 'payment.payment_intent': { to: 'payment_intent' } },
  subject: (payment) => payment[HIDDEN].subject,
  routes: {
    retrieve: retrieveRoute('/v1/invoice_payments/:id', 'invoice_payment'),
    list: listRoute('/v1/invoice_payments', 'invoice_payment', PAYMENT_FILTERS, ({ params }) => {
      const { payment, ...fields } = params;
      return { ...fields, 'payment.type': payment?.type, 'payment.payment_intent': payment?.payment_intent };
    }),
  },
};

/** A route that acts on the invoice in its path, at its customer's time. */
function action<Declared extends Shape>(
  pattern: Route['pattern'],
  parameters: Declared,
  run: (account: Account, invoice: Invoice, params: Params<Declared>) => object,
): Route {
  return route(pattern, parameters, ({ account, id, params }) => {
    const invoice = account.store('invoice').get(id);
    return onClockOf(account, invoice, () => run(account, invoice, params));
  });
}

function confirmationSecretOf(invoice: Invoice, account: Account): object | null {
  const intent = intentOf(account, invoice);
  return intent ? { client_secret: intent.client_secret, type: 'payment_intent' } : null;
}

function listLines({ account, parentId, path, params }: Call<typeof PAGING>): List<InvoiceLine> {
  const lines = new Collection<InvoiceLine>('line_item', []);
  // A collection lists the last one added first.
  for (const line of [...account.store('invoice').get(parentId)[HIDDEN].lines].reverse()) lines.add(line, 0);
  const { limit, starting_after: startingAfter, ending_before: endingBefore } = params;
  return lines.list(path, { limit, startingAfter, endingBefore });
}
