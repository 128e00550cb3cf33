// The life of a charge, whether it was made directly or by a payment intent.
import type { Charge } from '../resources/charges.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { BANK_DEBIT, bankAccountDetails } from './bank-accounts.js';
import { disputeIfCardDoes } from './disputing.js';
import type { PaymentMethod } from './methods.js';
import { assertChargeable } from './money.js';
import { DECLINES, type Decline } from './test-cards.js';

export interface ChargeAttempt {
  method: PaymentMethod;
  capture: boolean;
  decline: Decline | undefined;
  isAuthenticated?: boolean;
  /** Copied onto the charge. */
  fields: Pick<Charge, 'amount' | 'currency' | 'metadata'> & Partial<Charge>;
}

const AUTHORIZATION_SECONDS = 7 * 24 * 60 * 60;

/** Stores the charge even when it is declined. `onExpiry` runs if it is never captured or released. */
export function attemptCharge(account: Account, attempt: ChargeAttempt, onExpiry?: () => void): Charge {
  const { testCard } = attempt.method[HIDDEN];
  if (testCard.debit) {
    const payment_method_details = { type: BANK_DEBIT, [BANK_DEBIT]: bankAccountDetails(testCard) };
    const pending = { paid: false, status: 'pending', payment_method_details };
    return account.add({ ...newCharge(account, attempt), ...pending }, 'charge.pending');
  }
  const charge = account.add(
    newCharge(account, attempt),
    attempt.decline ? 'charge.failed' : 'charge.succeeded',
  );
  if (charge.captured) {
    account.book('payment', charge, charge.amount);
    disputeIfCardDoes(account, charge);
  } else if (charge.paid) {
    account.at(charge.created + AUTHORIZATION_SECONDS, () => {
      const current = account.store('charge').get(charge.id);
      if (current.captured || current[HIDDEN].release) return;
      account.emit('charge.expired', releaseCharge(account, current, 'expired'));
      onExpiry?.();
    });
  }
  return charge;
}

/** What is not captured goes back to the buyer without a refund. */
export function captureCharge(
  account: Account,
  charge: Charge,
  amount: { minor: number | undefined; param: string },
  changes: Partial<Charge> = {},
): Charge {
  const amountMinor = amount.minor ?? charge.amount;
  if (amountMinor > charge.amount) {
    const message = `Only ${charge.amount} was authorized, so ${amountMinor} cannot be captured.`;
    throw invalidRequest(message, { code: 'amount_too_large', param: amount.param });
  }
  assertChargeable(amountMinor, charge.currency, amount.param);
  account.book('payment', charge, amountMinor);
  disputeIfCardDoes(account, charge);
  return account.update(
    charge,
    { ...changes, captured: true, amount_captured: amountMinor },
    'charge.captured',
  );
}

/** Gives up an authorization. No money has moved, so nothing is booked. */
export function releaseCharge(account: Account, charge: Charge, release: 'expired' | 'canceled'): Charge {
  return account.update(charge, { [HIDDEN]: { ...charge[HIDDEN], release } });
}

function newCharge(account: Account, attempt: ChargeAttempt): Charge {
  const { method, decline, fields } = attempt;
  const captured = attempt.capture && !decline;
  return {
    id: account.newId('ch_'),
    object: 'charge',
    amount_captured: captured ? fields.amount : 0,
    amount_refunded: 0,
    application: null,
    application_fee: null,
    application_fee_amount: null,
    balance_transaction: null,
    billing_details: method.billing_details,
    calculated_statement_descriptor: null,
    captured,
    created: account.now(),
    customer: null,
    description: null,
    disputed: false,
    failure_balance_transaction: null,
    failure_code: decline?.code ?? null,
    failure_message: decline?.message ?? null,
    fraud_details: {},
    livemode: false,
    on_behalf_of: null,
    outcome: outcomeOf(decline),
    paid: !decline,
    payment_intent: null,
    payment_method: method.id,
    payment_method_details: { type: 'card', card: method.card && cardDetails(method.card, attempt) },
    receipt_email: null,
    receipt_number: null,
    receipt_url: null,
    refunded: false,
    review: null,
    shipping: null,
    source: null,
    source_transfer: null,
    statement_descriptor: null,
    statement_descriptor_suffix: null,
    status: decline ? 'failed' : 'succeeded',
    transfer_data: null,
    transfer_group: null,
    ...fields,
    [HIDDEN]: { testCard: method[HIDDEN].testCard },
  };
}

function cardDetails(
  card: Record<string, unknown>,
  { decline, isAuthenticated, fields }: ChargeAttempt,
): object {
  return {
    amount_authorized: decline ? null : fields.amount,
    brand: card.brand,
    checks: card.checks,
    country: card.country,
    exp_month: card.exp_month,
    exp_year: card.exp_year,
    fingerprint: card.fingerprint,
    funding: card.funding,
    installments: null,
    last4: card.last4,
    mandate: null,
    network: card.brand,
    three_d_secure: isAuthenticated ? { authentication_flow: 'challenge', result: 'authenticated' } : null,
    wallet: null,
  };
}

function outcomeOf(decline: Decline | undefined): object {
  const approved = {
    advice_code: null,
    network_advice_code: null,
    network_decline_code: null,
    network_status: 'approved_by_network',
    reason: null,
    risk_level: 'normal',
    seller_message: 'The bank approved the payment.',
    type: 'authorized',
  };
  if (!decline) return approved;
  const refused = { ...approved, seller_message: decline.message };
  if (decline === DECLINES.fraud) {
    const risk = { reason: 'highest_risk_level', risk_level: 'highest' };
    return { ...refused, ...risk, network_status: 'not_sent_to_network', type: 'blocked' };
  }
  return {
    ...refused,
    network_status: 'declined_by_network',
    reason: decline.decline_code,
    type: 'issuer_declined',
  };
}
