import {
  automaticPaymentMethods,
  CONFIRMATION,
  INTENT_DETAILS,
  METHOD_CHOICE,
} from '../payments/intent-fields.js';
import {
  assertConfirming,
  assertOutsideCheckout,
  assertStatus,
  challengeAction,
  type Intent,
  methodToConfirm,
  needsChallenge,
  newIntentFields,
  OPEN_STATUSES,
  withChoice,
} from '../payments/intents.js';
import { finishUsing, type PaymentMethod } from '../payments/methods.js';
import { declineOnSaving } from '../payments/test-cards.js';
import type { Account } from '../state/account.js';
import { HIDDEN, type Resource } from '../state/objects.js';
import { cardError, type ErrorDetails } from '../wire/errors.js';
import { mergeMetadata } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { boolean, oneOf, type Params, text, unsimulated } from '../wire/schema.js';

export interface SetupIntent extends Intent {
  object: 'setup_intent';
  usage: 'off_session' | 'on_session';
}

const UPDATE = { ...INTENT_DETAILS, ...METHOD_CHOICE, ...unsimulated('attach_to_self', 'flow_directions') };
const CONFIRM = { ...METHOD_CHOICE, ...CONFIRMATION };
const CREATE = {
  ...UPDATE,
  ...CONFIRM,
  automatic_payment_methods: automaticPaymentMethods,
  confirm: boolean,
  usage: oneOf(['off_session', 'on_session']),
  ...unsimulated('single_use'),
};
const CANCEL = { cancellation_reason: oneOf(['abandoned', 'duplicate', 'requested_by_customer']) };
const FILTERS = {
  customer: text(),
  payment_method: text(),
  ...unsimulated('attach_to_self', 'customer_account'),
};

export const setupIntents: Resource<SetupIntent> = {
  name: 'setup_intents',
  object: 'setup_intent',
  events: [
    'setup_intent.created',
    'setup_intent.requires_action',
    'setup_intent.succeeded',
    'setup_intent.setup_failed',
    'setup_intent.canceled',
  ],
  indexes: ['customer', 'payment_method'],
  links: { customer: { to: 'customer' }, payment_method: { to: 'payment_method' } },
  routes: {
    create: route('POST /v1/setup_intents', CREATE, createIntent),
    retrieve: {
      ...retrieveRoute('/v1/setup_intents/:id', 'setup_intent'),
      publishable: 'with-client-secret',
    },
    update: route('POST /v1/setup_intents/:id', UPDATE, updateIntent),
    confirm: route('POST /v1/setup_intents/:id/confirm', CONFIRM, confirmIntent, {
      publishable: 'with-client-secret',
    }),
    cancel: route('POST /v1/setup_intents/:id/cancel', CANCEL, cancelIntent),
    list: listRoute('/v1/setup_intents', 'setup_intent', FILTERS),
  },
};

export function answerSetupChallenge(account: Account, intent: SetupIntent, passes: boolean): SetupIntent {
  const method = account.store('payment_method').get(intent.payment_method ?? '');
  if (passes) return succeed(account, intent, method);
  return fail(account, intent, {
    type: 'invalid_request_error',
    code: 'setup_intent_authentication_failure',
    message: 'The buyer did not pass 3D Secure. Try another payment method.',
    payment_method: method,
  });
}

/** It is not stored. */
export function newSetupIntent(account: Account, params: Params<typeof CREATE> = {}): SetupIntent {
  const id = account.newId('seti_');
  return {
    id,
    object: 'setup_intent',
    created: account.now(),
    last_setup_error: null,
    latest_attempt: null,
    mandate: null,
    metadata: {},
    single_use_mandate: null,
    usage: params.usage ?? 'off_session',
    ...newIntentFields(id, params.automatic_payment_methods),
  };
}

function createIntent({ account, params }: Call<typeof CREATE>): SetupIntent {
  assertConfirming(params, ['return_url']);
  const intent = amended(account, newSetupIntent(account, params), params);
  const method = params.confirm ? methodToConfirm(account, intent, Boolean(params.return_url)) : undefined;
  account.add(intent, 'setup_intent.created');
  return method ? confirmSetup(account, intent, method, params.return_url) : intent;
}

function updateIntent({ account, id, params }: Call<typeof UPDATE>): SetupIntent {
  const current = account.store('setup_intent').get(id);
  const term = Object.keys(params).find((name) => name !== 'description' && name !== 'metadata');
  if (term) assertStatus(current, OPEN_STATUSES, `given another ${term}`);
  return account.update(current, amended(account, current, params));
}

function confirmIntent({ account, id, params }: Call<typeof CONFIRM>): SetupIntent {
  const current = account.store('setup_intent').get(id);
  assertStatus(current, OPEN_STATUSES, 'confirmed');
  assertOutsideCheckout(account, current);
  const intent = amended(account, current, params);
  const method = methodToConfirm(account, intent, Boolean(params.return_url));
  return confirmSetup(account, intent, method, params.return_url);
}

function cancelIntent({ account, id, params }: Call<typeof CANCEL>): SetupIntent {
  const intent = account.store('setup_intent').get(id);
  assertStatus(intent, OPEN_STATUSES, 'canceled');
  return account.update(
    intent,
    { ...params, status: 'canceled', next_action: null },
    'setup_intent.canceled',
  );
}

/** The intent with a request's changes. It is not stored, so a later refusal leaves no trace. */
function amended(account: Account, intent: SetupIntent, params: Params<typeof UPDATE>): SetupIntent {
  const { description = intent.description } = params;
  const changed = { ...intent, description, metadata: mergeMetadata(params.metadata, intent.metadata) };
  return withChoice(account, changed, params);
}

/** Throws the card error of a decline, after recording it. */
export function confirmSetup(
  account: Account,
  intent: SetupIntent,
  method: PaymentMethod,
  returnUrl?: string,
): SetupIntent {
  const decline = declineOnSaving(method[HIDDEN].testCard);
  if (decline) {
    const error: ErrorDetails = { type: 'card_error', ...decline, payment_method: method };
    throw cardError({ ...error, setup_intent: fail(account, intent, error) });
  }
  if (!needsChallenge(intent, method, false)) return succeed(account, intent, method);
  const next_action = challengeAction(account, intent, returnUrl);
  const changes = { status: 'requires_action', next_action, last_setup_error: null } as const;
  return account.update(intent, changes, 'setup_intent.requires_action');
}

function succeed(account: Account, intent: SetupIntent, method: PaymentMethod): SetupIntent {
  finishUsing(account, method, intent.customer, intent.usage);
  const changes = { status: 'succeeded', next_action: null, last_setup_error: null } as const;
  return account.update(intent, changes, 'setup_intent.succeeded');
}

function fail(account: Account, intent: SetupIntent, error: ErrorDetails): SetupIntent {
  const changes: Partial<SetupIntent> = {
    status: 'requires_payment_method',
    last_setup_error: error,
    next_action: null,
    payment_method: null,
  };
  return account.update(intent, changes, 'setup_intent.setup_failed');
}
