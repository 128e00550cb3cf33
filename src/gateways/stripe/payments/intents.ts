// What payment intents and setup intents have in common.
import { createMethod } from '../resources/payment-methods.js';
import type { Account } from '../state/account.js';
import { randomSecret } from '../state/ids.js';
import { type ApiObject, HIDDEN } from '../state/objects.js';
import { type ApiError, exclusiveParameters, invalidRequest, notSimulated } from '../wire/errors.js';
import type { Metadata } from '../wire/fields.js';
import type { Params } from '../wire/schema.js';
import { BANK_DEBIT, findBankAccount } from './bank-accounts.js';
import type { METHOD_CHOICE } from './intent-fields.js';
import { type PaymentMethod, usablePaymentMethod } from './methods.js';

export type IntentStatus =
  | 'requires_payment_method'
  | 'requires_confirmation'
  | 'requires_action'
  | 'requires_capture'
  | 'processing'
  | 'succeeded'
  | 'canceled';

interface AutomaticMethods {
  enabled: boolean;
  allow_redirects?: 'always' | 'never';
}

interface SharedFields {
  [field: string]: unknown;
  status: IntentStatus;
  allowed_payment_method_types: string[] | null;
  automatic_payment_methods: AutomaticMethods | null;
  client_secret: string;
  customer: string | null;
  next_action: {
    type: string;
    redirect_to_url?: { url: string; return_url: string };
    use_stripe_sdk?: object;
  } | null;
  payment_method: string | null;
  payment_method_options: { card: { request_three_d_secure: string } };
  payment_method_types: string[];
}

export interface Intent extends ApiObject, SharedFields {
  object: 'payment_intent' | 'setup_intent';
  metadata: Metadata;
}

type Choice = Params<typeof METHOD_CHOICE> & { customer?: string };

export const CHALLENGE_PATH = '/authenticate/';

/** The statuses in which no money has been promised yet. */
export const OPEN_STATUSES: readonly IntentStatus[] = [
  'requires_payment_method',
  'requires_confirmation',
  'requires_action',
];

export function newIntentFields(id: string, automatic: AutomaticMethods = { enabled: true }): SharedFields {
  return {
    allowed_payment_method_types: null,
    application: null,
    automatic_payment_methods: automatic.enabled ? { allow_redirects: 'always', ...automatic } : null,
    cancellation_reason: null,
    client_secret: randomSecret(`${id}_secret_`),
    customer: null,
    customer_account: null,
    description: null,
    excluded_payment_method_types: null,
    livemode: false,
    managed_payments: null,
    next_action: null,
    on_behalf_of: null,
    payment_method: null,
    payment_method_configuration_details: null,
    payment_method_options: { card: { request_three_d_secure: 'automatic' } },
    payment_method_types: ['card'],
    status: 'requires_payment_method',
  };
}

/** The intent with the customer and payment method of a request. It is not stored. */
export function withChoice<Chosen extends Intent>(account: Account, intent: Chosen, choice: Choice): Chosen {
  const { allowed_payment_method_types: types, payment_method_options: options } = choice;
  const changes: Partial<Writable<Intent>> = {};
  if (choice.customer) changes.customer = account.store('customer').get(choice.customer, 'customer').id;
  if (types) {
    changes.allowed_payment_method_types = types;
    changes.payment_method_types = types;
  }
  if (options?.card) {
    changes.payment_method_options = { card: { ...intent.payment_method_options.card, ...options.card } };
  }
  if (choice.payment_method && choice.payment_method_data) {
    throw exclusiveParameters('payment_method', 'payment_method_data');
  }
  const methodId = choice.payment_method_data
    ? createMethod(account, choice.payment_method_data).id
    : choice.payment_method;
  if (methodId) {
    changes.payment_method = chosenMethod(account, { ...intent, ...changes }, methodId).id;
    changes.status = 'requires_confirmation';
    changes.next_action = null;
  }
  return { ...intent, ...changes };
}

type Writable<Fields> = { -readonly [Name in keyof Fields]: Fields[Name] };

export function assertStatus(intent: Intent, allowed: readonly IntentStatus[], action: string): void {
  if (allowed.includes(intent.status)) return;
  throw unexpectedState(intent, `it can be ${action} only when it is ${allowed.join(' or ')}`);
}

/** Otherwise the money and the session could part ways. */
export function assertOutsideCheckout(account: Account, intent: Intent): void {
  const [session] = account.store('checkout.session').all({ intent: intent.id });
  if (session) throw unexpectedState(intent, `only the buyer of ${session.id} can confirm or change it`);
}

/** Otherwise the invoice could be paid with another amount, or not at all. */
export function assertOutsideInvoice(account: Account, intent: Intent): void {
  const [invoice] = account.store('invoice').all({ intent: intent.id });
  if (invoice) throw unexpectedState(intent, `its terms are those of ${invoice.id}. Void that instead`);
}

/** Some parameters mean something only to a confirmation. */
export function assertConfirming(params: Record<string, unknown>, names: readonly string[]): void {
  const param = names.find((name) => params[name] !== undefined);
  if (param && !params.confirm) throw invalidRequest(`${param} needs confirm=true.`, { param });
}

/** The method to confirm with. `canReturn` is false when a buyer could be sent away with no way back. */
export function methodToConfirm(account: Account, intent: Intent, canReturn: boolean): PaymentMethod {
  if (!intent.payment_method)
    throw unexpectedState(intent, 'it cannot be confirmed without a payment_method');
  // The customer may have been deleted since the intent was made.
  if (intent.customer) account.store('customer').get(intent.customer, 'customer');
  const neverRedirects = intent.allowed_payment_method_types?.every((type) =>
    ['card', BANK_DEBIT].includes(type),
  );
  if (!canReturn && !neverRedirects && intent.automatic_payment_methods?.allow_redirects === 'always') {
    const problem = 'Some of the automatic payment methods send the buyer to another site.';
    const fix = 'Give a return_url, or create it with automatic_payment_methods[allow_redirects]=never.';
    throw invalidRequest(`${problem} ${fix}`, { param: 'return_url' });
  }
  return chosenMethod(account, intent, intent.payment_method);
}

/** While the buyer was at a challenge, the method may have been used up, or the customer deleted. */
export function isStillConfirmable(account: Account, intent: Intent, method: PaymentMethod): boolean {
  return (
    !method[HIDDEN].isSpent &&
    (!intent.customer || account.store('customer').find(intent.customer) !== undefined)
  );
}

export function needsChallenge(intent: Intent, method: PaymentMethod, isOffSession: boolean): boolean {
  const { testCard, isSetUp } = method[HIDDEN];
  if (testCard.debit) return false;
  if (testCard.challenge === 'always') return true;
  if (testCard.challenge === 'until-set-up' && !(isSetUp && isOffSession)) return true;
  return !isOffSession && intent.payment_method_options.card.request_three_d_secure !== 'automatic';
}

export function challengeAction(account: Account, intent: Intent, returnUrl?: string): Intent['next_action'] {
  const url = account.pageUrl(`${CHALLENGE_PATH}${intent.client_secret}`);
  if (returnUrl) return { type: 'redirect_to_url', redirect_to_url: { url, return_url: returnUrl } };
  return { type: 'use_stripe_sdk', use_stripe_sdk: { type: 'three_d_secure_redirect', stripe_js: url } };
}

function chosenMethod(account: Account, intent: Intent, id: string): PaymentMethod {
  const param = 'payment_method';
  const isDebit = (findBankAccount(id) ?? account.store('payment_method').find(id)?.[HIDDEN])?.testCard.debit;
  if (!intent.payment_method_types.includes(isDebit ? BANK_DEBIT : 'card')) {
    throw invalidRequest(`This ${intent.object} does not allow ${isDebit ? BANK_DEBIT : 'cards'}.`, {
      param,
    });
  }
  if (isDebit) assertDebitable(intent, param);
  const method = usablePaymentMethod(account, id, param);
  if (method.customer !== null && method.customer !== intent.customer) {
    throw invalidRequest(`${id} belongs to ${method.customer}. Give that customer as well.`, { param });
  }
  return method;
}

function assertDebitable(intent: Intent, param: string): void {
  if (intent.object === 'setup_intent' || intent.setup_future_usage)
    throw notSimulated('Saving a bank account', param);
  if (intent.currency !== 'usd') throw invalidRequest(`${BANK_DEBIT} takes only usd.`, { param });
  if (intent.capture_method === 'manual')
    throw invalidRequest(`${BANK_DEBIT} cannot be captured later.`, { param });
}

function unexpectedState(intent: Intent, rule: string): ApiError {
  const error = invalidRequest(`This ${intent.object} is ${intent.status}, and ${rule}.`, {
    code: `${intent.object}_unexpected_state`,
  });
  error.details[intent.object] = intent;
  return error;
}
