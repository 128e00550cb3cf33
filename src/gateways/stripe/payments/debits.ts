// A bank debit, from the moment that its intent is processing to the bank's answer.
import type { PaymentIntent } from '../resources/payment-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import type { Decline, TestCard } from './test-cards.js';

/** A real bank takes days. */
const ANSWER_SECONDS = 10;

export function awaitBank(
  account: Account,
  intent: PaymentIntent,
  debit: NonNullable<TestCard['debit']>,
): PaymentIntent {
  if (debit.isAnswered) {
    account.at(account.now() + ANSWER_SECONDS, () => {
      const current = account.store('payment_intent').get(intent.id);
      const isSameDebit = current.status === 'processing' && current.latest_charge === intent.latest_charge;
      if (isSameDebit) settleDebit(account, current, debit.failure);
    });
  }
  return account.update(intent, { status: 'processing' }, 'payment_intent.processing');
}

/** The session, if there is one, stays complete either way. */
export function settleDebit(account: Account, intent: PaymentIntent, failure?: Decline): PaymentIntent {
  const settled = failure ? bounce(account, intent, failure) : collect(account, intent);
  const [session] = account.store('checkout.session').all({ payment_intent: intent.id });
  if (session && failure) account.emit('checkout.session.async_payment_failed', session);
  else if (session)
    account.update(session, { payment_status: 'paid' }, 'checkout.session.async_payment_succeeded');
  return settled;
}

function collect(account: Account, intent: PaymentIntent): PaymentIntent {
  const charge = account.store('charge').get(intent.latest_charge ?? '');
  account.book('payment', charge, charge.amount);
  account.update(charge, { paid: true, status: 'succeeded' }, 'charge.succeeded');
  const changes = { status: 'succeeded', amount_received: intent.amount } as const;
  return account.update(intent, changes, 'payment_intent.succeeded');
}

function bounce(account: Account, intent: PaymentIntent, { code, message }: Decline): PaymentIntent {
  const charge = account.store('charge').get(intent.latest_charge ?? '');
  const failed = { amount_captured: 0, captured: false, failure_code: code, failure_message: message };
  account.update(charge, { ...failed, status: 'failed' }, 'charge.failed');
  const changes: Partial<PaymentIntent> = {
    status: 'requires_payment_method',
    last_payment_error: { type: 'card_error', code, message, charge: charge.id },
    payment_method: null,
    [HIDDEN]: {},
  };
  return account.update(intent, changes, 'payment_intent.payment_failed');
}
