import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { Account } from '../state/account.js';
import { randomSecret } from '../state/ids.js';
import { HIDDEN } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { mergeMetadata } from '../wire/fields.js';
import { expireSession } from './completion.js';
import type { SessionParams } from './order.js';
import { buildOrder, storeInlineObjects } from './order-building.js';
import { assertConsistent } from './rules.js';
import { customFields, orderFields } from './session-fields.js';
import { CHECKOUT_PATH } from './visit.js';

const SHORTEST_LIFE_SECONDS = 30 * 60;
const LONGEST_LIFE_SECONDS = 24 * 60 * 60;
/** A caller who asks for exactly the shortest life read the clock a moment earlier. */
const LEEWAY_SECONDS = 5;

/** The parameters that the session shows as they were given, or as null. */
const ECHOED = [
  'adaptive_pricing',
  'allow_promotion_codes',
  'allowed_payment_method_types',
  'billing_address_collection',
  'branding_settings',
  'cancel_url',
  'client_reference_id',
  'consent_collection',
  'customer_email',
  'excluded_payment_method_types',
  'invoice_creation',
  'locale',
  'optional_items',
  'payment_method_options',
  'return_url',
  'saved_payment_method_options',
  'shipping_address_collection',
  'submit_type',
  'success_url',
  'tax_id_collection',
] as const;

export function pageUrlOf(account: Account, token: string): string {
  return account.pageUrl(`${CHECKOUT_PATH}${token}`);
}

export function createSession(account: Account, params: SessionParams): CheckoutSession {
  const { mode } = params;
  const customer = params.customer ? account.store('customer').get(params.customer, 'customer') : undefined;
  assertConsistent(params, customer);
  // Refused now, rather than when the buyer pays.
  mergeMetadata(
    (params.payment_intent_data ?? params.setup_intent_data ?? params.subscription_data)?.metadata,
  );
  const expiresAt = expiryOf(params, account.now());
  const order = mode === 'setup' ? null : buildOrder(account, params);
  const id = account.newId('cs_test_', 58);
  const isEmbedded = params.ui_mode === 'embedded_page';
  const token = randomSecret(isEmbedded ? `${id}_secret_` : '');
  const lockedEmail = customer?.email ?? params.customer_email ?? null;
  const session: CheckoutSession = {
    id,
    object: 'checkout.session',
    ...Object.fromEntries(ECHOED.map((name) => [name, params[name] ?? null])),
    ...orderFields(order),
    client_secret: isEmbedded ? token : null,
    collected_information: null,
    consent: null,
    created: account.now(),
    currency: order?.currency ?? params.currency ?? null,
    custom_fields: customFields(params),
    custom_text: {
      after_submit: null,
      shipping_address: null,
      submit: null,
      terms_of_service_acceptance: null,
      ...params.custom_text,
    },
    customer: customer?.id ?? null,
    customer_creation: customer
      ? null
      : (params.customer_creation ?? (order?.schedule ? 'always' : 'if_required')),
    customer_details: null,
    expires_at: expiresAt,
    invoice: null,
    livemode: false,
    metadata: mergeMetadata(params.metadata),
    mode,
    payment_intent: null,
    payment_link: null,
    payment_method_collection:
      params.payment_method_collection ?? (mode === 'payment' ? 'if_required' : 'always'),
    payment_method_types: methodTypesOf(params),
    payment_status: mode === 'setup' ? 'no_payment_required' : 'unpaid',
    phone_number_collection: params.phone_number_collection ?? { enabled: false },
    redirect_on_completion: isEmbedded ? (params.redirect_on_completion ?? 'always') : undefined,
    setup_intent: null,
    status: 'open',
    subscription: null,
    ui_mode: isEmbedded ? 'embedded_page' : 'hosted_page',
    url: isEmbedded ? null : pageUrlOf(account, token),
    [HIDDEN]: { token, params, lockedEmail, order },
  };
  if (order) storeInlineObjects(account, order);
  account.at(expiresAt, () => {
    const current = account.store('checkout.session').get(id);
    if (current.status === 'open') expireSession(account, current);
  });
  return account.add(session);
}

function expiryOf({ expires_at: given }: SessionParams, now: number): number {
  if (given === undefined) return now + LONGEST_LIFE_SECONDS;
  if (given >= now + SHORTEST_LIFE_SECONDS - LEEWAY_SECONDS && given <= now + LONGEST_LIFE_SECONDS)
    return given;
  throw invalidRequest('expires_at must be from 30 minutes to 24 hours ahead.', { param: 'expires_at' });
}

/** Cards first and then by name, because the order of a merchant's list does not order the page. */
function methodTypesOf(params: SessionParams): string[] {
  const { allowed_payment_method_types: allowed = ['card'], excluded_payment_method_types: excluded = [] } =
    params;
  const types = [...new Set(['card', ...[...allowed].sort()])].filter(
    (type) => allowed.includes(type) && !excluded.includes(type),
  );
  if (types.length > 0) return types;
  throw invalidRequest('No payment method is left to offer.', { param: 'excluded_payment_method_types' });
}
