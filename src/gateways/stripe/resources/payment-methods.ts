import { allowRedisplay, billingDetails, methodType, OTHER_METHOD_TYPES } from '../payments/method-fields.js';
import {
  assertAttachable,
  attachPaymentMethod,
  customersMethod,
  detachPaymentMethod,
  findMethod,
  methodOfCard,
  newMethod,
  type PaymentMethod,
  usablePaymentMethod,
} from '../payments/methods.js';
import { CARD_DETAILS, enterCard, readExpiry } from '../payments/test-cards.js';
import type { Account } from '../state/account.js';
import type { Resource } from '../state/objects.js';
import { invalidRequest, missingParameter, notSimulated } from '../wire/errors.js';
import { mergeMetadata, metadata } from '../wire/fields.js';
import { type Call, listRoute, route } from '../wire/route.js';
import { type Field, group, integer, type Params, required, text, unsimulated } from '../wire/schema.js';
import { redeemToken } from './tokens.js';

const BY_TOKEN = group({ token: required(text()) });
const BY_NUMBER = group({ ...CARD_DETAILS, ...unsimulated('networks') });
const cardOrToken: Field<{ token: string } | Params<typeof CARD_DETAILS>> = {
  read: (value, param) =>
    (typeof value !== 'string' && value.has('token') ? BY_TOKEN : BY_NUMBER).read(value, param),
};

const DETAILS = { allow_redisplay: allowRedisplay, billing_details: billingDetails, metadata };
export const NEW_METHOD = {
  ...DETAILS,
  type: required(methodType),
  card: cardOrToken,
  ...unsimulated('customer', 'payment_method', 'radar_options', ...OTHER_METHOD_TYPES),
};
const UPDATE = {
  ...DETAILS,
  card: group({ exp_month: integer(), exp_year: integer(), ...unsimulated('networks') }),
  ...unsimulated('us_bank_account'),
};
const ATTACH = { customer: required(text()), ...unsimulated('customer_account') };
const FILTERS = { type: methodType, allow_redisplay: allowRedisplay };

export const paymentMethods: Resource<PaymentMethod> = {
  name: 'payment_methods',
  object: 'payment_method',
  events: ['payment_method.attached', 'payment_method.detached', 'payment_method.updated'],
  indexes: ['customer'],
  links: { customer: { to: 'customer' } },
  routes: {
    create: route(
      'POST /v1/payment_methods',
      NEW_METHOD,
      ({ account, params }) => createMethod(account, params),
      { publishable: 'always' },
    ),
    retrieve: route('GET /v1/payment_methods/:id', {}, ({ account, id }) => findMethod(account, id)),
    update: route('POST /v1/payment_methods/:id', UPDATE, updateMethod),
    attach: route('POST /v1/payment_methods/:id/attach', ATTACH, attachMethod),
    detach: route('POST /v1/payment_methods/:id/detach', {}, ({ account, id }) => {
      return detachPaymentMethod(account, account.store('payment_method').get(id));
    }),
    // Without a customer, Stripe lists only Treasury's methods, so there are none.
    list: listRoute(
      '/v1/payment_methods',
      'payment_method',
      { ...FILTERS, customer: text(), ...unsimulated('customer_account') },
      ({ params }) => ({ ...params, customer: params.customer ?? [] }),
    ),
    list_for_customer: listRoute(
      '/v1/customers/:parent/payment_methods',
      'payment_method',
      FILTERS,
      (call) => ({
        ...call.params,
        customer: call.account.store('customer').get(call.parentId).id,
      }),
    ),
    retrieve_for_customer: route('GET /v1/customers/:parent/payment_methods/:id', {}, (call) => {
      return customersMethod(call.account, call.account.store('customer').get(call.parentId).id, call.id);
    }),
  },
};

export function createMethod(account: Account, params: Params<typeof NEW_METHOD>): PaymentMethod {
  const { type, card, allow_redisplay = 'unspecified' } = params;
  if (type !== 'card') throw notSimulated(`The payment method type ${type}`, 'type');
  if (!card) throw missingParameter('card');
  const methodMetadata = mergeMetadata(params.metadata);
  const method =
    'token' in card
      ? {
          ...methodOfCard(account, redeemToken(account, card.token, 'card[token]')),
          id: account.newId('pm_'),
        }
      : newMethod(account, enterCard(card, account.now()));
  const billing_details = { ...method.billing_details, ...params.billing_details };
  return account.add({ ...method, allow_redisplay, billing_details, metadata: methodMetadata });
}

function updateMethod({ account, id, params }: Call<typeof UPDATE>): PaymentMethod {
  const method = account.store('payment_method').get(id);
  if (!method.customer || !method.card)
    throw invalidRequest(`Attach ${id} to a customer before updating it.`);
  const card = { ...method.card, ...params.card };
  if (params.card) card.exp_year = readExpiry(card.exp_month, card.exp_year, account.now()).expiryYear;
  const changes = {
    allow_redisplay: params.allow_redisplay,
    billing_details: { ...method.billing_details, ...params.billing_details },
    card,
    metadata: mergeMetadata(params.metadata, method.metadata),
  };
  return account.update(method, changes, 'payment_method.updated');
}

function attachMethod({ account, id, params }: Call<typeof ATTACH>): PaymentMethod {
  const customer = account.store('customer').get(params.customer, 'customer');
  const method = usablePaymentMethod(account, id);
  assertAttachable(method, customer.id);
  return attachPaymentMethod(account, method, customer.id);
}
