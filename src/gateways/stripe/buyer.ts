// What buyers and their banks do, without a browser. They have no key, so every account is searched.
import { UsageError } from '../../support/errors.js';
import { setFunds } from './billing/funds.js';
import { answerChallenge, findChallenge } from './challenges.js';
import { viewOf } from './checkout/session-view.js';
import { submitSession } from './checkout/submission.js';
import { usualEntries } from './checkout/usual-entries.js';
import type { StripeControls, StripePayResult } from './gateway.js';
import { BANK_DEBIT, DEBIT_FAILURES, findBankAccount } from './payments/bank-accounts.js';
import { settleDebit } from './payments/debits.js';
import { closeDispute, isDisputable, isOpen, openDispute } from './payments/disputing.js';
import { assertOutsideCheckout, assertStatus, OPEN_STATUSES, withChoice } from './payments/intents.js';
import { confirmPayment } from './payments/payment-flow.js';
import { type EnteredCard, namedCard } from './payments/test-cards.js';
import type { CheckoutSession } from './resources/checkout-sessions.js';
import type { PaymentIntent } from './resources/payment-intents.js';
import type { ObjectName, ObjectOf } from './resources/table.js';
import type { Account } from './state/account.js';
import type { Accounts } from './state/accounts.js';
import { ApiError } from './wire/errors.js';

export function buyerControls(accounts: Accounts): StripeControls['buyer'] {
  return {
    authenticate(intentId, answer = 'pass') {
      const challenge = findChallenge(accounts, intentId);
      if (!challenge) {
        throw new UsageError(
          `"${intentId}" is not waiting for 3D Secure. Confirm it with a card that asks for it.`,
        );
      }
      return { status: answerChallenge(challenge, answer === 'pass').status };
    },

    pay(id, method = 'pm_card_visa') {
      const found = find(accounts, 'checkout.session', id) ?? find(accounts, 'payment_intent', id);
      if (!found) throw new UsageError(`"${id}" is neither a Checkout Session nor a payment intent.`);
      const { account, object } = found;
      try {
        const entered = findBankAccount(method) ?? namedCard(method, 'pm_card_', account.now());
        if (!entered || !method.startsWith('pm_')) {
          throw new UsageError(
            `"${method}" is not a test method, such as pm_card_visa or pm_usBankAccount_success.`,
          );
        }
        if (object.object === 'checkout.session') return paySession(account, object, entered);
        return payIntent(account, object, method);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        return { ok: false, reason: error.details.message };
      }
    },

    setFunds: (customerId, hasFunds) => setFunds(accounts, customerId, hasFunds),

    dispute(id) {
      const chargeId = find(accounts, 'payment_intent', id)?.object.latest_charge ?? id;
      const found = find(accounts, 'charge', chargeId);
      if (!found || !isDisputable(found.object)) {
        throw new UsageError(
          `"${id}" cannot be disputed. Give a payment that is neither refunded nor disputed.`,
        );
      }
      return { id: openDispute(found.account, found.object, { reason: 'fraudulent' }).id };
    },
  };
}

export function bankControls(accounts: Accounts): StripeControls['bank'] {
  return {
    settle(intentId, outcome) {
      const found = find(accounts, 'payment_intent', intentId);
      if (found?.object.status !== 'processing') {
        throw new UsageError(`"${intentId}" is not processing. Pay it with pm_usBankAccount_processing.`);
      }
      const failure = outcome === 'fails' ? DEBIT_FAILURES.funds : undefined;
      return { status: settleDebit(found.account, found.object, failure).status };
    },

    decide(disputeId, outcome) {
      const found = find(accounts, 'dispute', disputeId);
      if (!found || !isOpen(found.object)) throw new UsageError(`"${disputeId}" is not an open dispute.`);
      return { status: closeDispute(found.account, found.object, outcome).status };
    },
  };
}

function find<Name extends ObjectName>(
  accounts: Accounts,
  name: Name,
  id: string,
): { account: Account; object: ObjectOf<Name> } | undefined {
  for (const account of accounts.all()) {
    const object = account.store(name).find(id);
    if (object) return { account, object };
  }
  return undefined;
}

function paySession(account: Account, given: CheckoutSession, entered: EnteredCard): StripePayResult {
  if (given.status !== 'open') return { ok: false, reason: `The session is ${given.status}.` };
  const isSwitchedOn = entered.testCard.debit && leavesDebitsToAccount(given);
  const session = isSwitchedOn
    ? account.update(given, { payment_method_types: ['card', BANK_DEBIT] })
    : given;
  const submission = submitSession(account, session, usualEntries(viewOf(session).form, entered));
  if (submission.kind !== 'refused') return { ok: true };
  const problems = submission.problems.map(({ field, reason }) => `${field ?? 'the form'}: ${reason}`);
  return { ok: false, reason: `Checkout refused it (${problems.join(', ')}).` };
}

function payIntent(account: Account, given: PaymentIntent, methodId: string): StripePayResult {
  assertStatus(given, OPEN_STATUSES, 'paid');
  assertOutsideCheckout(account, given);
  const isSwitchedOn =
    findBankAccount(methodId) && given.automatic_payment_methods && leavesDebitsToAccount(given);
  const offered = isSwitchedOn ? { ...given, payment_method_types: ['card', BANK_DEBIT] } : given;
  const intent = withChoice(account, offered, { payment_method: methodId });
  confirmPayment(account, intent, {
    method: account.store('payment_method').get(intent.payment_method ?? ''),
  });
  return { ok: true };
}

/** Where the merchant's code names no methods, its dashboard decides, and may have switched bank debits on. */
function leavesDebitsToAccount(object: CheckoutSession | PaymentIntent): boolean {
  const isExcluded = [object.excluded_payment_method_types].flat().includes(BANK_DEBIT);
  return object.allowed_payment_method_types === null && !isExcluded && object.currency === 'usd';
}
