// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// From parameters to the request that shows them as the challenges are shown.
import type { SessionParams } from './challenge.js';
import type { PriceIds } from './venue.js';

export type Params = Record<string, unknown>;

const EMBEDDED = { ui_mode: 'embedded_page', redirect_on_completion: 'never' };

/** Nested, or written flat as in a form. */
const PRICE_NAME = /^price$|\[price\]$/;

/** The server chooses these. */
const PRESENTATION = ['ui_mode', 'redirect_on_completion', 'return_url', 'success_url', 'cancel_url'];
/** No page shows these, and an answer must not fail because the simulator lacks them or its clock is frozen. */
const UNSEEN = [
  'after_expiration',
  'expand',
  'expires_at',
  'integration_identifier',
  'invoice_creation',
  'origin_context',
  'payment_method_data',
  'permissions',
  'wallet_options',
];
const UNSEEN_IN_SUBSCRIPTION = ['billing_mode', 'invoice_settings', 'pending_invoice_item_interval'];
const UNSEEN_WRITTEN_FLAT = UNSEEN_IN_SUBSCRIPTION.map((name) => `subscription_data[${name}]`);

export function isParams(value: unknown): value is Params {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Replaces each price that `names` knows, however deep it lies. */
export function renamePrices<T extends object>(params: T, names: ReadonlyMap<string, string>): T {
  const rename = (name: string, value: unknown): unknown =>
    PRICE_NAME.test(name) && typeof value === 'string' ? (names.get(value) ?? value) : value;
  return JSON.parse(JSON.stringify(params, rename));
}

/** The request for a challenge, whose prices are catalogue keys. */
export function embeddedRequest(params: SessionParams, priceIds: PriceIds): object {
  return { ...renamePrices(params, priceIds), ...EMBEDDED };
}

/** The request for a solver's answer. */
export function embeddedAnswer(answer: Params): Params {
  const request = without(withoutNulls(answer), [...PRESENTATION, ...UNSEEN, ...UNSEEN_WRITTEN_FLAT]);
  if (isParams(request.subscription_data)) {
    request.subscription_data = without(request.subscription_data, UNSEEN_IN_SUBSCRIPTION);
  }
  if (isSwitchedOff(request.name_collection)) delete request.name_collection;
  return { ...request, ...EMBEDDED };
}

/** A session that is read back shows each parameter that was left out as null. */
function withoutNulls(params: Params): Params {
  return JSON.parse(JSON.stringify(params, (_name, value) => value ?? undefined));
}

function without(params: Params, names: readonly string[]): Params {
  const isDropped = (written: string): boolean =>
    names.some((name) => written === name || written.startsWith(`${name}[`));
  return Object.fromEntries(Object.entries(params).filter(([written]) => !isDropped(written)));
}

function isSwitchedOff(toggles: unknown): boolean {
  return isParams(toggles) && Object.values(toggles).every((toggle) => isParams(toggle) && !toggle.enabled);
}
