// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// From parameters to the request that shows them as the challenges are shown.
import type { SessionParams } from './challenge.js';
import type { PriceIds } from './venue.js';

export type Params = Record<string, unknown>;

const EMBEDDED = { ui_mode: 'embedded_page', redirect_on_completion: 'never' };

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

export function isParams(value: unknown): value is Params {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Replaces each price that `names` knows, however deep it lies. */
export function renamePrices<T extends object>(params: T, names: ReadonlyMap<string, string>): T {
  const rename = (name: string, value: unknown): unknown =>
    name === 'price' && typeof value === 'string' ? (names.get(value) ?? value) : value;
  return JSON.parse(JSON.stringify(params, rename));
}

/** The request for a challenge, whose prices are catalogue keys. */
export function embeddedRequest(params: SessionParams, priceIds: PriceIds): object {
  return { ...renamePrices(params, priceIds), ...EMBEDDED };
}

/** The request for a solver's answer. */
export function embeddedAnswer(answer: Params): Params {
  const request = without(answer, [...PRESENTATION, ...UNSEEN]);
  if (isParams(request.subscription_data)) {
    request.subscription_data = without(request.subscription_data, UNSEEN_IN_SUBSCRIPTION);
  }
  if (isSwitchedOff(request.name_collection)) delete request.name_collection;
  return { ...request, ...EMBEDDED };
}

function without(params: Params, names: readonly string[]): Params {
  return Object.fromEntries(Object.entries(params).filter(([name]) => !names.includes(name)));
}

function isSwitchedOff(toggles: unknown): boolean {
  return isParams(toggles) && Object.values(toggles).every((toggle) => isParams(toggle) && !toggle.enabled);
}
