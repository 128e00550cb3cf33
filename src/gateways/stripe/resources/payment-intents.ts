import {
  automaticPaymentMethods,
  CONFIRMATION,
  INTENT_DETAILS,
  METHOD_CHOICE,
} from '../payments/intent-fields.js';
import {
  assertConfirming,
  assertOutsideCheckout,
  assertOutsideInvoice,
  assertStatus,
  type Intent,
  methodToConfirm,
  newIntentFields,
  OPEN_STATUSES,
  withChoice,
} from '../payments/intents.js';
import { assertChargeable, currency, positiveAmount } from '../payments/money.js';
import {
  type Confirmation,
  cancelPayment,
  capturePayment,
  confirmPayment,
} from '../payments/payment-flow.js';
import type { Account } from '../state/account.js';
import { emptyLinks, HIDDEN, type Resource } from '../state/objects.js';
import { type ErrorDetails, exclusiveParameters } from '../wire/errors.js';
import { email, mergeMetadata, metadata, shipping, statementDescriptor } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import {
  boolean,
  clearable,
  matching,
  oneOf,
  type Params,
  refine,
  required,
  text,
  unsimulated,
} from '../wire/schema.js';

export interface PaymentIntent extends Intent {
  object: 'payment_intent';
  amount: number;
  capture_method: 'automatic' | 'automatic_async' | 'manual';
  confirmation_method: 'automatic' | 'manual';
  currency: string;
  last_payment_error: ErrorDetails | null;
  latest_charge: string | null;
  setup_future_usage: 'off_session' | 'on_session' | null;
  /** The payment method with which the buyer has passed 3D Secure. */
  [HIDDEN]: { authenticatedMethod?: string };
}

const offSession = refine(
  matching(/^(true|false|one_off|recurring)$/i, 'true, false, one_off or recurring'),
  (value) => value.toLowerCase() !== 'false',
);

const EXTRAS = unsimulated(
  'amount_details',
  'application_fee_amount',
  'hooks',
  'payment_details',
  'transfer_data',
);
const DESCRIPTORS = {
  statement_descriptor: statementDescriptor,
  statement_descriptor_suffix: statementDescriptor,
};
const TERMS = {
  capture_method: oneOf(['automatic', 'automatic_async', 'manual']),
  receipt_email: clearable(email),
  setup_future_usage: clearable(oneOf(['off_session', 'on_session'])),
  shipping: clearable(shipping),
};
const UPDATE = {
  ...INTENT_DETAILS,
  ...METHOD_CHOICE,
  ...TERMS,
  ...DESCRIPTORS,
  amount: positiveAmount,
  currency,
  transfer_group: text(),
  ...EXTRAS,
};
const CONFIRM = {
  ...METHOD_CHOICE,
  ...CONFIRMATION,
  ...TERMS,
  error_on_requires_action: boolean,
  off_session: offSession,
  ...EXTRAS,
  ...unsimulated('amount_to_confirm', 'mandate'),
};
const CREATE = {
  ...UPDATE,
  ...CONFIRM,
  amount: required(positiveAmount),
  currency: required(currency),
  automatic_payment_methods: automaticPaymentMethods,
  confirm: boolean,
  confirmation_method: oneOf(['automatic', 'manual']),
};
const CAPTURE = {
  ...DESCRIPTORS,
  amount_to_capture: positiveAmount,
  metadata,
  ...EXTRAS,
  ...unsimulated('final_capture'),
};
const CANCEL = {
  cancellation_reason: oneOf(['abandoned', 'duplicate', 'fraudulent', 'requested_by_customer']),
};

/** The parameters that go onto the intent as they are. */
const COPIED = [
  'amount',
  'currency',
  'description',
  'transfer_group',
  ...Object.keys({ ...TERMS, ...DESCRIPTORS }),
];
/** What can still change once the buyer has agreed to pay. */
const ALWAYS_UPDATABLE = ['description', 'metadata', 'receipt_email', 'shipping', 'transfer_group'];

export const paymentIntents: Resource<PaymentIntent> = {
  name: 'payment_intents',
  object: 'payment_intent',
  events: [
    'payment_intent.created',
    'payment_intent.requires_action',
    'payment_intent.amount_capturable_updated',
    'payment_intent.processing',
    'payment_intent.succeeded',
    'payment_intent.payment_failed',
    'payment_intent.canceled',
  ],
  indexes: ['customer'],
  links: {
    ...emptyLinks('application', 'on_behalf_of', 'review'),
    customer: { to: 'customer' },
    latest_charge: { to: 'charge' },
    payment_method: { to: 'payment_method' },
  },
  routes: {
    create: route('POST /v1/payment_intents', CREATE, createIntent),
    retrieve: {
      ...retrieveRoute('/v1/payment_intents/:id', 'payment_intent'),
      publishable: 'with-client-secret',
    },
    update: route('POST /v1/payment_intents/:id', UPDATE, updateIntent),
    confirm: route('POST /v1/payment_intents/:id/confirm', CONFIRM, confirmIntent, {
      publishable: 'with-client-secret',
    }),
    capture: route('POST /v1/payment_intents/:id/capture', CAPTURE, captureIntent),
    cancel: route('POST /v1/payment_intents/:id/cancel', CANCEL, ({ account, id, params }) => {
      const intent = account.store('payment_intent').get(id);
      assertOutsideInvoice(account, intent);
      return cancelPayment(account, intent, params.cancellation_reason);
    }),
    list: listRoute('/v1/payment_intents', 'payment_intent', {
      customer: text(),
      ...unsimulated('customer_account'),
    }),
  },
};

function createIntent({ account, params }: Call<typeof CREATE>): PaymentIntent {
  assertConfirming(params, ['error_on_requires_action', 'off_session', 'return_url']);
  if (params.confirmation_method && params.automatic_payment_methods?.enabled) {
    throw exclusiveParameters('automatic_payment_methods', 'confirmation_method');
  }
  const intent = amended(account, newPaymentIntent(account, params), params);
  const confirmation = params.confirm ? confirmationOf(account, intent, params) : undefined;
  account.add(intent, 'payment_intent.created');
  return confirmation ? confirmPayment(account, intent, confirmation) : intent;
}

function updateIntent({ account, id, params }: Call<typeof UPDATE>): PaymentIntent {
  const current = account.store('payment_intent').get(id);
  const term = Object.keys(params).find((name) => !ALWAYS_UPDATABLE.includes(name));
  if (term === undefined) return account.update(current, amended(account, current, params));
  assertStatus(current, OPEN_STATUSES, `given another ${term}`);
  assertOutsideCheckout(account, current);
  if (params.amount || params.currency || params.customer || params.capture_method)
    assertOutsideInvoice(account, current);
  // A challenge, waiting or passed, was for the old terms.
  const status = current.status === 'requires_action' ? 'requires_confirmation' : current.status;
  return account.update(
    current,
    amended(account, { ...current, status, next_action: null, [HIDDEN]: {} }, params),
  );
}

function confirmIntent({ account, id, params }: Call<typeof CONFIRM>): PaymentIntent {
  const current = account.store('payment_intent').get(id);
  assertStatus(current, OPEN_STATUSES, 'confirmed');
  assertOutsideCheckout(account, current);
  if (params.capture_method === 'manual') assertOutsideInvoice(account, current);
  const intent = amended(account, current, params);
  return confirmPayment(account, intent, confirmationOf(account, intent, params));
}

function captureIntent({ account, id, params }: Call<typeof CAPTURE>): PaymentIntent {
  const intent = amended(account, account.store('payment_intent').get(id), params);
  return capturePayment(account, intent, params.amount_to_capture);
}

/** The intent with a request's changes. It is not stored, so a later refusal leaves no trace. */
function amended(account: Account, intent: PaymentIntent, params: Params<typeof UPDATE>): PaymentIntent {
  const copied = Object.fromEntries(Object.entries(params).filter(([name]) => COPIED.includes(name)));
  const changed = { ...intent, ...copied, metadata: mergeMetadata(params.metadata, intent.metadata) };
  assertChargeable(changed.amount, changed.currency);
  return withChoice(account, changed, params);
}

function confirmationOf(
  account: Account,
  intent: PaymentIntent,
  params: Params<typeof CONFIRM>,
): Confirmation {
  const {
    return_url: returnUrl,
    off_session: isOffSession,
    error_on_requires_action: failsOnChallenge,
  } = params;
  const isAuthenticated = intent[HIDDEN].authenticatedMethod !== undefined;
  const canReturn = Boolean(returnUrl || isOffSession || failsOnChallenge || isAuthenticated);
  return { method: methodToConfirm(account, intent, canReturn), returnUrl, isOffSession, failsOnChallenge };
}

/** It is not stored. */
export function newPaymentIntent(account: Account, params: Params<typeof CREATE>): PaymentIntent {
  const id = account.newId('pi_');
  return {
    id,
    object: 'payment_intent',
    amount: params.amount,
    amount_capturable: 0,
    amount_received: 0,
    application_fee_amount: null,
    canceled_at: null,
    capture_method: 'automatic_async',
    confirmation_method: params.confirmation_method ?? 'automatic',
    created: account.now(),
    currency: params.currency,
    last_payment_error: null,
    latest_charge: null,
    metadata: {},
    payment_record: null,
    processing: null,
    receipt_email: null,
    review: null,
    setup_future_usage: null,
    shipping: null,
    source: null,
    statement_descriptor: null,
    statement_descriptor_suffix: null,
    transfer_data: null,
    transfer_group: null,
    ...newIntentFields(id, params.automatic_payment_methods),
    [HIDDEN]: {},
  };
}
