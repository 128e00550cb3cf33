import { completeIfSettled } from './checkout/completion.js';
import { answerPaymentChallenge } from './payments/payment-flow.js';
import type { PaymentIntent } from './resources/payment-intents.js';
import { answerSetupChallenge, type SetupIntent } from './resources/setup-intents.js';
import type { Account } from './state/account.js';
import type { Accounts } from './state/accounts.js';

/** An intent that is waiting for its buyer to pass 3D Secure. */
export interface Challenge {
  account: Account;
  intent: PaymentIntent | SetupIntent;
}

/** In any account, since a buyer has no key. */
export function findChallenge(accounts: Accounts, intentId: string): Challenge | undefined {
  for (const account of accounts.all()) {
    const intent =
      account.store('payment_intent').find(intentId) ?? account.store('setup_intent').find(intentId);
    if (intent?.status === 'requires_action') return { account, intent };
  }
  return undefined;
}

export function answerChallenge({ account, intent }: Challenge, passes: boolean): Challenge['intent'] {
  const answered =
    intent.object === 'payment_intent'
      ? answerPaymentChallenge(account, intent, passes)
      : answerSetupChallenge(account, intent, passes);
  completeIfSettled(account, answered);
  return answered;
}
