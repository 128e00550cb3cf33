import { releaseCharge } from '../payments/charging.js';
import { assertWholeSteps, formatAmount, positiveAmount } from '../payments/money.js';
import type { Account } from '../state/account.js';
import { type ApiObject, emptyLinks, HIDDEN, type Resource } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter } from '../wire/errors.js';
import { type Metadata, mergeMetadata, metadata } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route, updateRoute } from '../wire/route.js';
import { oneOf, type Params, text, unsimulated } from '../wire/schema.js';
import type { Charge } from './charges.js';

export interface Refund extends ApiObject {
  object: 'refund';
  amount: number;
  charge: string;
  currency: string;
  metadata: Metadata;
  payment_intent: string | null;
  status: 'pending' | 'succeeded';
}

const SLOW_REFUND_SECONDS = 60;

const CREATE = {
  amount: positiveAmount,
  charge: text(),
  metadata,
  payment_intent: text(),
  reason: oneOf(['duplicate', 'fraudulent', 'requested_by_customer']),
  ...unsimulated(
    'currency',
    'customer',
    'instructions_email',
    'origin',
    'refund_application_fee',
    'reverse_transfer',
  ),
};

export const refunds: Resource<Refund> = {
  name: 'refunds',
  object: 'refund',
  events: ['refund.created', 'refund.updated'],
  indexes: ['charge', 'payment_intent'],
  links: {
    ...emptyLinks('balance_transaction'),
    charge: { to: 'charge' },
    customer: { to: 'customer' },
    payment_intent: { to: 'payment_intent' },
  },
  subject: (refund) => refund.payment_intent ?? refund.charge,
  routes: {
    create: route('POST /v1/refunds', CREATE, createRefund, { subject: refundedSubject }),
    retrieve: retrieveRoute('/v1/refunds/:id', 'refund'),
    update: updateRoute('/v1/refunds/:id', 'refund', { metadata }, 'refund.updated'),
    list: listRoute('/v1/refunds', 'refund', { charge: text(), payment_intent: text() }),
    list_for_charge: listRoute('/v1/charges/:parent/refunds', 'refund', {}, ({ account, parentId }) => ({
      charge: account.store('charge').get(parentId).id,
    })),
  },
};

function refundedSubject({ account, params }: Call<typeof CREATE>): string | undefined {
  return (
    params.payment_intent ??
    account.store('charge').find(params.charge ?? '')?.payment_intent ??
    params.charge
  );
}

function createRefund({ account, params }: Call<typeof CREATE>): Refund {
  const refundMetadata = mergeMetadata(params.metadata);
  const charge = chargeToRefund(account, params);
  assertUndisputed(account, charge);
  const leftMinor = refundableMinor(charge);
  const amount = params.amount ?? leftMinor;
  assertWholeSteps(amount, charge.currency);
  if (amount > leftMinor) {
    const message = `Only ${formatAmount(leftMinor, charge.currency)} of ${charge.id} is left to refund.`;
    throw invalidRequest(message, { param: 'amount' });
  }
  if (!charge.captured && amount < leftMinor) {
    const message = `${charge.id} is not captured, so it can only be refunded whole. Capture less instead.`;
    throw invalidRequest(message, { param: 'amount' });
  }

  const refund: Refund = {
    id: account.newId('re_'),
    object: 'refund',
    amount,
    application: null,
    balance_transaction: null,
    charge: charge.id,
    created: account.now(),
    currency: charge.currency,
    customer: charge.customer,
    customer_account: null,
    metadata: refundMetadata,
    payment_intent: charge.payment_intent,
    payment_method: charge.payment_method,
    reason: params.reason ?? null,
    receipt_number: null,
    source_transfer_reversal: null,
    status: charge[HIDDEN].testCard.hasSlowRefunds ? 'pending' : 'succeeded',
    transfer_reversal: null,
  };
  account.add(refund, 'refund.created');
  if (charge.captured) account.book('refund', refund, amount);
  const changes = { amount_refunded: charge.amount_refunded + amount, refunded: amount === leftMinor };
  account.update(
    charge.captured ? charge : releaseCharge(account, charge, 'canceled'),
    changes,
    'charge.refunded',
  );
  if (refund.status === 'pending') {
    account.at(account.now() + SLOW_REFUND_SECONDS, () => {
      account.update(account.store('refund').get(refund.id), { status: 'succeeded' }, 'refund.updated');
    });
  }
  return refund;
}

function chargeToRefund(account: Account, params: Params<typeof CREATE>): Charge {
  if (params.charge && params.payment_intent) throw exclusiveParameters('charge', 'payment_intent');
  if (params.charge) return account.store('charge').get(params.charge, 'charge');
  if (!params.payment_intent)
    throw missingParameter('charge', 'A refund needs a charge or a payment_intent.');
  const intent = account.store('payment_intent').get(params.payment_intent, 'payment_intent');
  if (intent.latest_charge) return account.store('charge').get(intent.latest_charge);
  throw invalidRequest(`${intent.id} has not been paid, so it cannot be refunded.`, {
    param: 'payment_intent',
  });
}

function assertUndisputed(account: Account, { id, disputed }: Charge): void {
  if (!disputed || account.store('dispute').all({ charge: id })[0]?.is_charge_refundable) return;
  throw invalidRequest(`${id} is disputed, so it cannot be refunded.`, { code: 'charge_disputed' });
}

/** Above zero, or it throws. */
function refundableMinor(charge: Charge): number {
  const { id } = charge;
  if (!charge.paid)
    throw invalidRequest(`${id} is ${charge.status}, so it cannot be refunded.`, {
      code: 'charge_not_refundable',
    });
  if (charge.refunded || charge[HIDDEN].release) {
    throw invalidRequest(`All of ${id} has already gone back to the buyer.`, {
      code: 'charge_already_refunded',
    });
  }
  if (charge.captured) return charge.amount_captured - charge.amount_refunded;
  if (charge.payment_intent) {
    throw invalidRequest(
      `${id} is not captured. Cancel the payment intent ${charge.payment_intent} instead.`,
    );
  }
  return charge.amount;
}
