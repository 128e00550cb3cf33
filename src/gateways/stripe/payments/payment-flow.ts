// How a payment intent moves from confirmation to its end.
import type { PaymentIntent } from '../resources/payment-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { cardError, type ErrorDetails } from '../wire/errors.js';
import { attemptCharge, captureCharge, releaseCharge } from './charging.js';
import { awaitBank } from './debits.js';
import {
  assertStatus,
  challengeAction,
  isStillConfirmable,
  needsChallenge,
  OPEN_STATUSES,
} from './intents.js';
import { finishUsing, type PaymentMethod } from './methods.js';
import { DECLINES, type Decline } from './test-cards.js';

export interface Confirmation {
  method: PaymentMethod;
  returnUrl?: string;
  isOffSession?: boolean;
  /** Decline rather than wait for 3D Secure. */
  failsOnChallenge?: boolean;
}

/** Throws the card error of a decline, after recording it. */
export function confirmPayment(
  account: Account,
  intent: PaymentIntent,
  confirmation: Confirmation,
): PaymentIntent {
  const { method, returnUrl, isOffSession = false, failsOnChallenge } = confirmation;
  let { decline } = method[HIDDEN].testCard;
  if (!decline && !isAuthenticated(intent) && needsChallenge(intent, method, isOffSession)) {
    if (!isOffSession && !failsOnChallenge) {
      const next_action = challengeAction(account, intent, returnUrl);
      const changes = { status: 'requires_action', next_action, last_payment_error: null } as const;
      return account.update(intent, changes, 'payment_intent.requires_action');
    }
    decline = DECLINES.authentication;
  }
  const charged = charge(account, intent, method, decline);
  if (charged.last_payment_error) throw cardError({ ...charged.last_payment_error, payment_intent: charged });
  return charged;
}

export function answerPaymentChallenge(
  account: Account,
  intent: PaymentIntent,
  passes: boolean,
): PaymentIntent {
  const method = account.store('payment_method').get(intent.payment_method ?? '');
  if (!passes) {
    return fail(account, intent, {
      type: 'invalid_request_error',
      code: 'payment_intent_authentication_failure',
      message: 'The buyer did not pass 3D Secure. Try another payment method.',
      payment_method: method,
    });
  }
  if (!isStillConfirmable(account, intent, method)) {
    const message = 'The payment method or its customer can no longer be used. Give another.';
    return fail(account, intent, { type: 'invalid_request_error', message, payment_method: method });
  }
  const authenticated = { ...intent, next_action: null, [HIDDEN]: { authenticatedMethod: method.id } };
  if (intent.confirmation_method === 'manual')
    return account.update(authenticated, { status: 'requires_confirmation' });
  return charge(account, authenticated, method, undefined);
}

export function capturePayment(account: Account, intent: PaymentIntent, amountMinor?: number): PaymentIntent {
  assertStatus(intent, ['requires_capture'], 'captured');
  const authorization = account.store('charge').get(intent.latest_charge ?? '');
  const captured = captureCharge(account, authorization, { minor: amountMinor, param: 'amount_to_capture' });
  const changes = {
    status: 'succeeded',
    amount_capturable: 0,
    amount_received: captured.amount_captured,
  } as const;
  return account.update(intent, changes, 'payment_intent.succeeded');
}

export function cancelPayment(account: Account, intent: PaymentIntent, reason?: string): PaymentIntent {
  assertStatus(intent, [...OPEN_STATUSES, 'requires_capture'], 'canceled');
  if (intent.status === 'requires_capture') {
    releaseCharge(account, account.store('charge').get(intent.latest_charge ?? ''), 'canceled');
  }
  const changes: Partial<PaymentIntent> = {
    status: 'canceled',
    amount_capturable: 0,
    canceled_at: account.now(),
    cancellation_reason: reason,
    next_action: null,
  };
  return account.update(intent, changes, 'payment_intent.canceled');
}

function isAuthenticated(intent: PaymentIntent): boolean {
  return intent[HIDDEN].authenticatedMethod === intent.payment_method;
}

function charge(
  account: Account,
  intent: PaymentIntent,
  method: PaymentMethod,
  decline: Decline | undefined,
): PaymentIntent {
  const capture = intent.capture_method !== 'manual';
  const attempt = {
    method,
    capture,
    decline,
    isAuthenticated: isAuthenticated(intent),
    fields: inherited(intent),
  };
  const { id: latest_charge } = attemptCharge(account, attempt, () => {
    cancelPayment(account, account.store('payment_intent').get(intent.id), 'automatic');
  });
  if (decline) {
    const error: ErrorDetails = {
      type: 'card_error',
      ...decline,
      charge: latest_charge,
      payment_method: method,
    };
    return fail(account, { ...intent, latest_charge }, error);
  }

  finishUsing(account, method, intent.customer, intent.setup_future_usage);
  const paid: PaymentIntent = { ...intent, latest_charge, last_payment_error: null, next_action: null };
  const { debit } = method[HIDDEN].testCard;
  if (debit) return awaitBank(account, paid, debit);
  if (capture) {
    return account.update(
      paid,
      { status: 'succeeded', amount_received: intent.amount },
      'payment_intent.succeeded',
    );
  }
  const held = { status: 'requires_capture', amount_capturable: intent.amount } as const;
  return account.update(paid, held, 'payment_intent.amount_capturable_updated');
}

/** The fields that a charge takes from its intent. */
function inherited(intent: PaymentIntent): Pick<PaymentIntent, 'amount' | 'currency' | 'metadata'> {
  const { amount, currency, customer, description, metadata, receipt_email, shipping } = intent;
  const { statement_descriptor, statement_descriptor_suffix, transfer_group } = intent;
  const labels = { description, statement_descriptor, statement_descriptor_suffix, transfer_group };
  const fields = { amount, currency, customer, metadata, receipt_email, shipping, payment_intent: intent.id };
  return { ...fields, ...labels };
}

/** There is no failed status: the intent waits for another payment method. */
function fail(account: Account, intent: PaymentIntent, error: ErrorDetails): PaymentIntent {
  const changes: Partial<PaymentIntent> = {
    status: 'requires_payment_method',
    last_payment_error: error,
    next_action: null,
    payment_method: null,
  };
  return account.update(intent, changes, 'payment_intent.payment_failed');
}
