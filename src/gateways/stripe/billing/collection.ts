// Charging for invoices, and trying again.
import { needsChallenge, withChoice } from '../payments/intents.js';
import type { PaymentMethod } from '../payments/methods.js';
import { confirmPayment } from '../payments/payment-flow.js';
import type { PaymentIntent } from '../resources/payment-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { ApiError, cardError, invalidRequest, notSimulated } from '../wire/errors.js';
import { customerOf } from './drafts.js';
import { finalizeInvoice, intentOf, markFailed, markPaid } from './invoice-flow.js';
import type { Invoice, Subscription } from './objects.js';
import type { UpdateParams } from './parameters.js';
import { DAY_SECONDS, HOUR_SECONDS } from './periods.js';
import { onClockOf } from './time.js';

export type PaymentTerms = Pick<UpdateParams, 'payment_behavior' | 'off_session'>;

/** Each counts from the attempt before. At Stripe this is a setting of the account. */
const RETRY_DELAYS_DAYS = [3, 5, 7];

/** The first that is set: the invoice's, the subscription's, the customer's, and the customer's source. */
export function defaultMethodOf(
  account: Account,
  subscription: Subscription | undefined,
  invoice?: Invoice,
): PaymentMethod | undefined {
  const customer = customerOf(account, (invoice ?? subscription) as { customer: string });
  const ids = [
    invoice?.default_payment_method,
    subscription?.default_payment_method,
    customer.invoice_settings.default_payment_method,
    customer.default_source,
  ];
  const methods = ids.map((id) => account.store('payment_method').find(id ?? ''));
  return methods.find((method) => method?.customer === customer.id);
}

export function methodOfInvoice(account: Account, invoice: Invoice): PaymentMethod | undefined {
  return defaultMethodOf(
    account,
    account.store('subscription').find(invoice[HIDDEN].subscription ?? ''),
    invoice,
  );
}

export function noPaymentMethod(customer: string): ApiError {
  const fix = "Set default_payment_method, or the customer's invoice_settings[default_payment_method].";
  return invalidRequest(`${customer} has no default payment method. ${fix}`, { code: 'resource_missing' });
}

export function needsBuyer(code: string): ApiError {
  return cardError({ code, message: 'The buyer must pass 3D Secure before this payment can go through.' });
}

/** Refuses, before anything is stored, a request whose invoice could not be paid as it asks. */
export function assertPayable(
  account: Account,
  subscription: Subscription,
  invoice: Invoice,
  { payment_behavior: behavior, off_session: isOffSession = false }: PaymentTerms,
): void {
  if (invoice.amount_due === 0 || behavior === 'default_incomplete') return;
  const method = defaultMethodOf(account, subscription);
  if (!method) throw noPaymentMethod(subscription.customer);
  assertCard(method);
  if (behavior !== 'error_if_incomplete') return;
  const { testCard, isSetUp } = method[HIDDEN];
  if (testCard.decline) throw cardError(testCard.decline);
  if (testCard.challenge === 'always' || (testCard.challenge && !(isSetUp && isOffSession)))
    throw needsBuyer('subscription_payment_intent_requires_action');
}

/** Throws the card error of a decline. The invoice follows its intent, through `INTENT_REACTIONS`. */
export function chargeInvoice(
  account: Account,
  invoice: Invoice,
  method: PaymentMethod,
  isBuyerAway: boolean,
): PaymentIntent {
  assertCard(method);
  const intent = withChoice(account, intentOf(account, invoice) as PaymentIntent, {
    payment_method: method.id,
  });
  // An invoice waits for 3D Secure, where a lone payment would be declined.
  const isOffSession = isBuyerAway && !needsChallenge(intent, method, true);
  return confirmPayment(account, intent, { method, isOffSession });
}

/** One attempt that counts towards the retries. A subscription's first invoice has none. */
export function collect(account: Account, open: Invoice, isBuyerAway = true): void {
  const delayDays = RETRY_DELAYS_DAYS[open.attempt_count];
  const retries = open.auto_advance && open.billing_reason !== 'subscription_create';
  const next = retries && delayDays !== undefined ? account.now() + delayDays * DAY_SECONDS : null;
  const invoice = account.update(open, {
    attempt_count: open.attempt_count + 1,
    next_payment_attempt: next,
    [HIDDEN]: { ...open[HIDDEN], isOutOfRetries: retries && next === null },
  });
  if (next !== null) advanceAt(account, invoice.id, next);
  const method = methodOfInvoice(account, invoice);
  if (method?.type !== 'card') {
    markFailed(account, invoice);
    return;
  }
  try {
    chargeInvoice(account, invoice, method, isBuyerAway);
  } catch (error) {
    if (!(error instanceof ApiError) || error.details.type !== 'card_error') throw error;
  }
}

/** For the invoice of a request that makes or changes a subscription. */
export function collectNow(account: Account, draft: Invoice, terms: PaymentTerms): void {
  const invoice = finalizeInvoice(account, draft);
  if (invoice.status === 'open' && terms.payment_behavior !== 'default_incomplete')
    collect(account, invoice, terms.off_session ?? false);
}

/** The invoice, set to be finalized and charged in an hour. The caller stores it. */
export function withAutoAdvance(account: Account, invoice: Invoice): Invoice {
  const due = account.now() + HOUR_SECONDS;
  advanceAt(account, invoice.id, due);
  return {
    ...invoice,
    auto_advance: true,
    automatically_finalizes_at: invoice.status === 'draft' ? due : null,
    next_payment_attempt: invoice.collection_method === 'charge_automatically' ? due : null,
  };
}

/** However its intent is confirmed: by the simulator, by the app, or by the buyer. */
export const INTENT_REACTIONS = {
  'payment_intent.succeeded': reaction(markPaid),
  'payment_intent.payment_failed': reaction(markFailed),
  'payment_intent.requires_action': reaction((account, invoice) => markFailed(account, invoice, true)),
};

function reaction(
  react: (account: Account, invoice: Invoice) => unknown,
): (account: Account, intent: string) => void {
  return (account, intent) => {
    const [invoice] = account.store('invoice').all({ intent });
    if (invoice) onClockOf(account, invoice, () => react(account, invoice));
  };
}

function advanceAt(account: Account, id: string, due: number): void {
  account.at(due, () => {
    let invoice = account.store('invoice').find(id);
    if (invoice?.automatically_finalizes_at === due) invoice = finalizeInvoice(account, invoice);
    if (invoice?.status === 'open' && invoice.next_payment_attempt === due) collect(account, invoice);
  });
}

function assertCard(method: PaymentMethod): void {
  if (method.type !== 'card') throw notSimulated(`Paying an invoice with ${method.type}`);
}
