// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The parameters that the solver may send about a session. The only objects that they can name are the catalogue's.
import { toPresent } from './clock.js';
import { noSuchObject, refusedParameter, shapeOf } from './refusal.js';
import type { Stock } from './stock.js';

const WELL_FORMED = /^[a-z_]+(?:\[\w*\])*$/;

/** These hold no id, at any depth. */
const PLAIN =
  `mode currency locale submit_type allow_promotion_codes billing_address_collection customer_email
  ui_mode redirect_on_completion return_url success_url cancel_url client_reference_id customer_creation metadata
  allowed_payment_method_types excluded_payment_method_types payment_method_types payment_method_collection
  adaptive_pricing automatic_tax[enabled] automatic_tax[address_collection_precision] consent_collection
  custom_fields custom_text name_collection phone_number_collection saved_payment_method_options
  shipping_address_collection shipping_options[][shipping_rate_data] tax_id_collection wallet_options
  line_items[][quantity] line_items[][adjustable_quantity] line_items[][price_data][currency]
  line_items[][price_data][unit_amount] line_items[][price_data][unit_amount_decimal]
  line_items[][price_data][tax_behavior] line_items[][price_data][recurring][interval]
  line_items[][price_data][recurring][interval_count] line_items[][price_data][product_data][name]
  line_items[][price_data][product_data][description] optional_items[][quantity]
  optional_items[][adjustable_quantity] payment_intent_data[setup_future_usage] payment_intent_data[capture_method]
  subscription_data[proration_behavior] subscription_data[trial_period_days] subscription_data[trial_settings]`.split(
    /\s+/,
  );
const TIMESTAMPS = ['subscription_data[billing_cycle_anchor]', 'subscription_data[trial_end]'];
const REFERENCES: ReadonlyMap<string, keyof Stock> = new Map([
  ['line_items[][price]', 'prices'],
  ['optional_items[][price]', 'prices'],
  ['line_items[][price_data][product]', 'products'],
  ['discounts[][coupon]', 'coupons'],
]);
const EXPANSION = /^(?:line_items|(?:line_items\.)?data\.price(?:\.product)?)$/;
const PAGING = ['limit', 'starting_after', 'ending_before'];

/** A new form, written from what was checked, so the account cannot read it differently. */
export function creationForm(sent: URLSearchParams, stock: Stock, now: number): URLSearchParams {
  return new URLSearchParams([...sent].map(([name, value]) => [name, checkedValue(name, value, stock, now)]));
}

/** For calls about a session that the solver made. */
export function followUpForm(sent: URLSearchParams): URLSearchParams {
  for (const [name, value] of sent) {
    if (!PAGING.includes(name) && !isExpansion(name, value)) throw refusedParameter(name);
  }
  return new URLSearchParams(sent);
}

function checkedValue(name: string, value: string, stock: Stock, now: number): string {
  if (!WELL_FORMED.test(name)) throw refusedParameter(name);
  const shape = shapeOf(name);
  const shelf = REFERENCES.get(shape);
  if (shelf) {
    if ([...stock[shelf].values()].some(({ id }) => id === value)) return value;
    throw noSuchObject(value, name);
  }
  if (TIMESTAMPS.includes(shape) && /^\d{1,11}$/.test(value)) return String(toPresent(Number(value), now));
  const isPlain = PLAIN.some((plain) => shape === plain || shape.startsWith(`${plain}[`));
  if (isPlain || isExpansion(name, value)) return value;
  throw refusedParameter(name);
}

function isExpansion(name: string, value: string): boolean {
  return shapeOf(name) === 'expand[]' && EXPANSION.test(value);
}
