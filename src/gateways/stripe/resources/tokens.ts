import { CARD_DETAILS, type EnteredCard, enterCard, namedCard } from '../payments/test-cards.js';
import type { Account } from '../state/account.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { type Call, route } from '../wire/route.js';
import { group, required, text, unsimulated } from '../wire/schema.js';
import type { Card } from './cards.js';

export interface Token extends ApiObject {
  object: 'token';
  card: Card;
  used: boolean;
}

const BRAND_NAMES = {
  visa: 'Visa',
  mastercard: 'MasterCard',
  amex: 'American Express',
  discover: 'Discover',
};

export const CARD_HOLDER = {
  name: text(),
  address_city: text(),
  address_country: text(),
  address_line1: text(),
  address_line2: text(),
  address_state: text(),
  address_zip: text(),
};

const CREATE = {
  card: required(group({ ...CARD_DETAILS, ...CARD_HOLDER, ...unsimulated('currency', 'networks') })),
  ...unsimulated('account', 'bank_account', 'customer', 'cvc_update', 'person', 'pii'),
};

export const tokens: Resource<Token> = {
  name: 'tokens',
  object: 'token',
  events: [],
  routes: {
    create: route('POST /v1/tokens', CREATE, createToken, { publishable: 'always' }),
    retrieve: route('GET /v1/tokens/:id', {}, retrieveToken),
  },
};

/** Uses up a token, so call it after every other check. A test token such as `tok_visa` lasts for ever. */
export function redeemToken(account: Account, id: string, param: string): Card {
  const named = namedCard(id, 'tok_', account.now());
  if (named) return newCard(account, named);
  const token = account.store('token').get(id, param);
  if (token.used) {
    throw invalidRequest(`The token ${id} has been used. Each works once.`, {
      code: 'token_already_used',
      param,
    });
  }
  return account.update(token, { used: true }).card;
}

function createToken({ account, params }: Call<typeof CREATE>): Token {
  const { number, exp_month, exp_year, cvc, ...holder } = params.card;
  const entered = enterCard({ number, exp_month, exp_year, cvc }, account.now());
  return addToken(account, { ...newCard(account, entered), ...holder });
}

function retrieveToken({ account, id }: Call): Token {
  const named = namedCard(id, 'tok_', account.now());
  return named ? addToken(account, newCard(account, named)) : account.store('token').get(id);
}

function addToken(account: Account, card: Card): Token {
  return account.add<Token>({
    id: account.newId('tok_'),
    object: 'token',
    card,
    client_ip: null,
    created: account.now(),
    livemode: false,
    type: 'card',
    used: false,
  });
}

function newCard(account: Account, { testCard, expiryMonth, expiryYear }: EnteredCard): Card {
  return {
    id: account.newId('card_'),
    object: 'card',
    address_city: null,
    address_country: null,
    address_line1: null,
    address_line1_check: null,
    address_line2: null,
    address_state: null,
    address_zip: null,
    address_zip_check: null,
    brand: BRAND_NAMES[testCard.brand],
    country: testCard.country,
    customer: null,
    cvc_check: null,
    dynamic_last4: null,
    exp_month: expiryMonth,
    exp_year: expiryYear,
    fingerprint: testCard.fingerprint,
    funding: testCard.funding,
    last4: testCard.number.slice(-4),
    metadata: {},
    name: null,
    regulated_status: 'unregulated',
    tokenization_method: null,
    [HIDDEN]: { testCard },
  };
}
