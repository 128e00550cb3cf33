import {
  assertAttachable,
  attachPaymentMethod,
  customersMethod,
  detachPaymentMethod,
  usablePaymentMethod,
} from '../payments/methods.js';
import type { Account } from '../state/account.js';
import type { ApiObject, Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { address, clearableText, email, type Metadata, mergeMetadata, metadata } from '../wire/fields.js';
import { type Call, listRoute, route } from '../wire/route.js';
import {
  clearable,
  group,
  integer,
  listOf,
  matching,
  oneOf,
  refine,
  required,
  text,
  unsimulated,
} from '../wire/schema.js';
import { cardToSave, customersCard, saveCard } from './cards.js';

export interface Customer extends ApiObject {
  object: 'customer';
  balance: number;
  currency: string | null;
  default_source: string | null;
  email: string | null;
  invoice_settings: { default_payment_method: string | null; [field: string]: unknown };
  metadata: Metadata;
  next_invoice_sequence: number;
  test_clock: string | null;
}

const DEFAULT_METHOD_PARAM = 'invoice_settings[default_payment_method]';
const NO_INVOICE_SETTINGS = {
  custom_fields: null,
  default_payment_method: null,
  footer: null,
  rendering_options: null,
};

const customerShipping = refine(
  group({ address: required(address), name: required(text()), phone: clearableText }),
  (given) => ({ phone: null, ...given }),
);

const DETAILS = {
  address: clearable(address),
  balance: integer(),
  business_name: clearable(text(150)),
  description: clearableText,
  email: clearable(email),
  individual_name: clearable(text(150)),
  invoice_prefix: matching(/^[A-Z\d]{3,12}$/, '3 to 12 capital letters or digits'),
  invoice_settings: group({
    custom_fields: clearable(listOf(group({ name: required(text(40)), value: required(text(140)) }), 4)),
    default_payment_method: clearableText,
    footer: clearableText,
    ...unsimulated('rendering_options'),
  }),
  metadata,
  name: clearable(text(256)),
  next_invoice_sequence: integer(1),
  phone: clearable(text(20)),
  preferred_locales: listOf(text()),
  shipping: clearable(customerShipping),
  source: text(),
  tax_exempt: clearable(oneOf(['exempt', 'none', 'reverse'])),
  ...unsimulated('cash_balance', 'tax', 'validate'),
};
const CREATE = { ...DETAILS, payment_method: text(), test_clock: text(), ...unsimulated('tax_id_data') };
const UPDATE = { ...DETAILS, default_source: text() };

export const customers: Resource<Customer> = {
  name: 'customers',
  object: 'customer',
  events: ['customer.created', 'customer.updated', 'customer.deleted'],
  indexes: ['email', 'test_clock'],
  links: {
    default_source: { to: 'card' },
    'invoice_settings.default_payment_method': { to: 'payment_method' },
    sources: {
      to: 'card',
      isList: true,
      load: ({ id }, account) =>
        account.store('card').list(`/v1/customers/${id}/sources`, { where: { customer: id } }),
    },
    subscriptions: {
      to: 'subscription',
      isList: true,
      load: ({ id }, account) => {
        const where = { customer: id, status: ['active', 'incomplete', 'past_due', 'paused', 'trialing'] };
        return account.store('subscription').list(`/v1/customers/${id}/subscriptions`, { where });
      },
    },
    test_clock: { to: 'test_helpers.test_clock' },
  },
  routes: {
    create: route('POST /v1/customers', CREATE, createCustomer),
    retrieve: route('GET /v1/customers/:id', {}, retrieveCustomer),
    update: route('POST /v1/customers/:id', UPDATE, updateCustomer),
    delete: route('DELETE /v1/customers/:id', {}, deleteCustomer),
    list: listRoute('/v1/customers', 'customer', { email: text(), test_clock: text() }, ({ params }) => ({
      ...params,
      // Those on a test clock are listed only when asked for.
      test_clock: params.test_clock ?? null,
    })),
  },
};

function createCustomer({ account, params }: Call<typeof CREATE>): Customer {
  const { source, payment_method: methodId, invoice_settings: settings, ...details } = params;
  const testClock = params.test_clock
    ? account.store('test_helpers.test_clock').get(params.test_clock, 'test_clock')
    : undefined;
  const customerMetadata = mergeMetadata(params.metadata);
  if (settings?.default_payment_method && settings.default_payment_method !== methodId) {
    const message = 'The default payment method of a new customer must also be given as payment_method.';
    throw invalidRequest(message, { param: DEFAULT_METHOD_PARAM });
  }
  const method = methodId ? usablePaymentMethod(account, methodId, 'payment_method') : undefined;
  if (method) assertAttachable(method);
  const card = source ? cardToSave(account, source) : undefined;

  const default_payment_method = method && settings?.default_payment_method ? method.id : null;
  const customer: Customer = {
    ...newCustomer(account),
    ...details,
    created: testClock?.frozen_time ?? account.now(),
    default_source: card?.id ?? null,
    invoice_settings: { ...NO_INVOICE_SETTINGS, ...settings, default_payment_method },
    metadata: customerMetadata,
  };
  account.add(customer, 'customer.created');
  if (card) saveCard(account, card, customer.id);
  if (method) attachPaymentMethod(account, method, customer.id);
  return customer;
}

/** Unlike other objects, a deleted customer can still be retrieved. */
function retrieveCustomer({ account, id }: Call): object {
  const store = account.store('customer');
  return !store.find(id) && store.lastKnown(id) ? { id, object: 'customer', deleted: true } : store.get(id);
}

function updateCustomer({ account, id, params }: Call<typeof UPDATE>): Customer {
  const customer = account.store('customer').get(id);
  const { source, invoice_settings: settings, ...details } = params;
  if (settings?.default_payment_method) {
    customersMethod(account, id, settings.default_payment_method, DEFAULT_METHOD_PARAM);
  }
  if (details.default_source) customersCard(account, id, details.default_source, 'default_source');
  const changes = {
    ...details,
    invoice_settings: { ...customer.invoice_settings, ...settings },
    metadata: mergeMetadata(params.metadata, customer.metadata),
  };
  if (!source) return account.update(customer, changes, 'customer.updated');

  // A new source replaces the default one.
  const card = saveCard(account, cardToSave(account, source), id);
  account.update(customer, { ...changes, default_source: card.id }, 'customer.updated');
  if (customer.default_source) {
    detachPaymentMethod(account, account.store('payment_method').get(customer.default_source));
  }
  return account.store('customer').get(id);
}

export function deleteCustomer({ account, id }: Call): object {
  const customer = account.store('customer').get(id);
  const deleted = account.store('customer').delete(id);
  for (const method of account.store('payment_method').all({ customer: id }))
    detachPaymentMethod(account, method);
  account.emit('customer.deleted', customer);
  return deleted;
}

/** It is not stored. */
export function newCustomer(account: Account): Customer {
  return {
    id: account.newId('cus_', 14),
    object: 'customer',
    address: null,
    balance: 0,
    created: account.now(),
    currency: null,
    customer_account: null,
    default_source: null,
    delinquent: false,
    description: null,
    discount: null,
    email: null,
    invoice_prefix: account.newId('', 8).toUpperCase(),
    invoice_settings: NO_INVOICE_SETTINGS,
    livemode: false,
    metadata: {},
    name: null,
    next_invoice_sequence: 1,
    phone: null,
    preferred_locales: [],
    shipping: null,
    tax_exempt: 'none',
    test_clock: null,
  };
}
