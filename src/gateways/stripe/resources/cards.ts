// A customer's sources: the cards that were saved from tokens. Each is also a payment method, with the same id.
import { assertSavable, detachPaymentMethod, methodOfCard } from '../payments/methods.js';
import { readExpiry, type TestCard } from '../payments/test-cards.js';
import type { Account } from '../state/account.js';
import type { ApiObject, HIDDEN, Resource } from '../state/objects.js';
import { missingObject } from '../wire/errors.js';
import { type Metadata, mergeMetadata, metadata } from '../wire/fields.js';
import { type Call, listRoute, route } from '../wire/route.js';
import { integer, oneOf, required, text, unsimulated } from '../wire/schema.js';
import { CARD_HOLDER, redeemToken } from './tokens.js';

export interface Card extends ApiObject, Record<keyof typeof CARD_HOLDER, string | null> {
  object: 'card';
  customer: string | null;
  exp_month: number;
  exp_year: number;
  metadata: Metadata;
  [HIDDEN]: { testCard: TestCard };
}

const CREATE = { source: required(text()), metadata, ...unsimulated('validate') };
const UPDATE = {
  ...CARD_HOLDER,
  exp_month: integer(),
  exp_year: integer(),
  metadata,
  ...unsimulated('account_holder_name', 'account_holder_type', 'owner'),
};

export const cards: Resource<Card> = {
  name: 'sources',
  object: 'card',
  events: ['customer.source.created', 'customer.source.updated', 'customer.source.deleted'],
  indexes: ['customer'],
  links: { customer: { to: 'customer' } },
  routes: {
    create: route('POST /v1/customers/:parent/sources', CREATE, createSource),
    retrieve: route('GET /v1/customers/:parent/sources/:id', {}, ownCard),
    update: route('POST /v1/customers/:parent/sources/:id', UPDATE, updateSource),
    delete: route('DELETE /v1/customers/:parent/sources/:id', {}, deleteSource),
    list: listRoute(
      '/v1/customers/:parent/sources',
      'card',
      { object: oneOf(['card', 'bank_account']) },
      (call) => ({
        customer: call.account.store('customer').get(call.parentId).id,
        object: call.params.object,
      }),
    ),
  },
};

/** Uses up the token, and throws the card error of a card that cannot be saved. */
export function cardToSave(account: Account, token: string): Card {
  const card = redeemToken(account, token, 'source');
  assertSavable(card);
  return card;
}

export function saveCard(account: Account, card: Card, customer: string): Card {
  const saved = account.add({ ...card, customer }, 'customer.source.created');
  account.add(methodOfCard(account, saved), 'payment_method.attached');
  return saved;
}

export function customersCard(account: Account, customer: string, id: string, param?: string): Card {
  const card = account.store('card').find(id);
  if (card?.customer !== customer) throw missingObject(`card of ${customer} with the id`, id, param);
  return card;
}

function ownCard({ account, parentId, id }: Call): Card {
  return customersCard(account, account.store('customer').get(parentId).id, id);
}

function createSource({ account, parentId, params }: Call<typeof CREATE>): Card {
  const customer = account.store('customer').get(parentId);
  const cardMetadata = mergeMetadata(params.metadata);
  const card = saveCard(
    account,
    { ...cardToSave(account, params.source), metadata: cardMetadata },
    customer.id,
  );
  account.update(customer, { default_source: customer.default_source ?? card.id }, 'customer.updated');
  return card;
}

function updateSource(call: Call<typeof UPDATE>): Card {
  const { account, params } = call;
  const card = ownCard(call);
  const expiry = readExpiry(
    params.exp_month ?? card.exp_month,
    params.exp_year ?? card.exp_year,
    account.now(),
  );
  const changes = {
    ...params,
    exp_year: expiry.expiryYear,
    metadata: mergeMetadata(params.metadata, card.metadata),
  };
  const updated = account.update(card, changes, 'customer.source.updated');
  const { billing_details, card: details } = methodOfCard(account, updated);
  account.update(account.store('payment_method').get(card.id), { billing_details, card: details });
  return updated;
}

function deleteSource(call: Call): object {
  const { id } = ownCard(call);
  detachPaymentMethod(call.account, call.account.store('payment_method').get(id));
  return { id, object: 'card', deleted: true };
}
