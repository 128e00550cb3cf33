import { attemptCharge, captureCharge } from '../payments/charging.js';
import { methodOfCard } from '../payments/methods.js';
import { assertChargeable, currency, positiveAmount } from '../payments/money.js';
import { DECLINES, type TestCard } from '../payments/test-cards.js';
import type { Account } from '../state/account.js';
import { type ApiObject, emptyLinks, HIDDEN, type Resource } from '../state/objects.js';
import { cardError, invalidRequest, missingParameter } from '../wire/errors.js';
import {
  clearableText,
  email,
  type Metadata,
  mergeMetadata,
  metadata,
  shipping,
  statementDescriptor,
} from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route, updateRoute } from '../wire/route.js';
import { boolean, clearable, group, oneOf, required, text, unsimulated } from '../wire/schema.js';
import { type Card, customersCard } from './cards.js';
import { redeemToken } from './tokens.js';

export interface Charge extends ApiObject {
  object: 'charge';
  amount: number;
  amount_captured: number;
  amount_refunded: number;
  captured: boolean;
  created: number;
  currency: string;
  disputed: boolean;
  metadata: Metadata;
  paid: boolean;
  payment_intent: string | null;
  refunded: boolean;
  [HIDDEN]: {
    testCard: TestCard;
    /** How the authorization ended, if it ended without a capture. */
    release?: 'expired' | 'canceled';
  };
}

const CONNECT = unsimulated('application_fee', 'application_fee_amount', 'transfer_data');
const LABELS = {
  receipt_email: clearable(email),
  statement_descriptor: statementDescriptor,
  statement_descriptor_suffix: statementDescriptor,
  transfer_group: text(),
};
const CREATE = {
  ...LABELS,
  amount: required(positiveAmount),
  currency: required(currency),
  capture: boolean,
  customer: text(),
  description: clearableText,
  metadata,
  shipping,
  source: text(),
  ...CONNECT,
  ...unsimulated('destination', 'on_behalf_of', 'radar_options'),
};
const UPDATE = {
  description: clearableText,
  fraud_details: group({ user_report: required(clearable(oneOf(['fraudulent', 'safe']))) }),
  metadata,
  receipt_email: clearable(email),
  shipping,
  transfer_group: text(),
  ...unsimulated('customer'),
};
const CAPTURE = { ...LABELS, amount: positiveAmount, ...CONNECT };

export const charges: Resource<Charge> = {
  name: 'charges',
  object: 'charge',
  events: [
    'charge.succeeded',
    'charge.failed',
    'charge.pending',
    'charge.captured',
    'charge.expired',
    'charge.refunded',
    'charge.updated',
  ],
  indexes: ['customer', 'payment_intent', 'transfer_group'],
  links: {
    ...emptyLinks('application', 'balance_transaction', 'on_behalf_of', 'review'),
    customer: { to: 'customer' },
    payment_intent: { to: 'payment_intent' },
    refunds: {
      to: 'refund',
      isList: true,
      load: ({ id }, account) =>
        account.store('refund').list(`/v1/charges/${id}/refunds`, { where: { charge: id } }),
    },
  },
  subject: (charge) => charge.payment_intent ?? charge.id,
  routes: {
    create: route('POST /v1/charges', CREATE, createCharge),
    retrieve: retrieveRoute('/v1/charges/:id', 'charge'),
    update: updateRoute('/v1/charges/:id', 'charge', UPDATE, 'charge.updated'),
    capture: route('POST /v1/charges/:id/capture', CAPTURE, captureDirectly),
    list: listRoute('/v1/charges', 'charge', {
      customer: text(),
      payment_intent: text(),
      transfer_group: text(),
    }),
  },
};

function createCharge({ account, params }: Call<typeof CREATE>): Charge {
  const { capture = true, source, ...details } = params;
  assertChargeable(params.amount, params.currency);
  const chargeMetadata = mergeMetadata(params.metadata);
  const card = cardToCharge(account, source, params.customer);
  const { testCard } = card[HIDDEN];
  // A direct charge has no way to ask the buyer for 3D Secure.
  const decline = testCard.challenge ? DECLINES.authentication : testCard.decline;
  const fields = { ...details, metadata: chargeMetadata, source: card };
  const charge = attemptCharge(account, { method: methodOfCard(account, card), capture, decline, fields });
  if (decline) throw cardError({ ...decline, charge: charge.id });
  return charge;
}

function cardToCharge(account: Account, source: string | undefined, customerId: string | undefined): Card {
  if (source?.startsWith('pm_')) {
    throw invalidRequest('A charge takes a token. For a payment method, use a payment intent.', {
      param: 'source',
    });
  }
  if (customerId === undefined) {
    if (source === undefined) throw missingParameter('source', 'A charge needs a source or a customer.');
    return redeemToken(account, source, 'source');
  }
  const cardId = source ?? account.store('customer').get(customerId, 'customer').default_source;
  if (!cardId)
    throw cardError({ code: 'missing', param: 'card', message: `${customerId} has no saved source.` });
  return customersCard(account, account.store('customer').get(customerId, 'customer').id, cardId, 'source');
}

function captureDirectly({ account, id, params }: Call<typeof CAPTURE>): Charge {
  const charge = account.store('charge').get(id);
  const { amount, ...labels } = params;
  if (charge.captured)
    throw invalidRequest(`${id} is already captured.`, { code: 'charge_already_captured' });
  if (charge.payment_intent)
    throw invalidRequest(`Capture the payment intent ${charge.payment_intent} instead.`);
  if (!charge.paid) throw invalidRequest(`${id} failed, so there is nothing to capture.`);
  if (charge.refunded) throw invalidRequest(`${id} was refunded.`, { code: 'charge_already_refunded' });
  if (charge[HIDDEN].release) {
    throw invalidRequest(`The authorization of ${id} has expired.`, { code: 'charge_expired_for_capture' });
  }
  return captureCharge(account, charge, { minor: amount, param: 'amount' }, labels);
}
