// The parameters of a new Checkout Session, each by itself. Rules across them are in rules.ts.
import { billingMode } from '../billing/parameters.js';
import { PRICE_TERMS } from '../catalogue/price-terms.js';
import { taxCode } from '../catalogue/product-details.js';
import { METHOD_CHOICE, paymentMethodTypes, returnUrl } from '../payments/intent-fields.js';
import { currency } from '../payments/money.js';
import { SHIPPING_RATE_TERMS } from '../resources/shipping-rates.js';
import { invalidRequest, notSimulated } from '../wire/errors.js';
import {
  email,
  mergeMetadata,
  metadata,
  shipping,
  statementDescriptor,
  timestamp,
  webUrl,
} from '../wire/fields.js';
import {
  boolean,
  clearable,
  group,
  integer,
  listOf,
  matching,
  oneOf,
  refine,
  required,
  text,
  unsimulated,
} from '../wire/schema.js';
import { SHIPPING_COUNTRIES } from './shipping-countries.js';

export const LONGEST_ANSWER = 255;

/** By the name that it had before dahlia. */
export const EARLIER_UI_MODES: ReadonlyMap<string, string> = new Map([
  ['hosted', 'hosted_page'],
  ['embedded', 'embedded_page'],
  ['custom', 'elements'],
]);

const LOCALES =
  `auto ar bg cs da de el en en-GB es es-419 et fi fil fr fr-CA he hi-IN hr hu id it ja ko lt lv ms mt
  nb nl pl pt pt-BR ro ru sk sl sv th tr vi zh zh-HK zh-TW`.split(/\s+/);

const uiMode = refine(text(), (value, param) => {
  const renamed = EARLIER_UI_MODES.get(value);
  if (renamed) throw invalidRequest(`In this API version, ui_mode=${value} is named ${renamed}.`, { param });
  return oneOf(['hosted_page', 'embedded_page', 'elements', 'form']).read(value, param);
});

const newMetadata = refine(metadata, (changes) => mergeMetadata(changes));
const toggle = group({ enabled: required(boolean) });
const switchedOff = refine(boolean, (isOn, param) => {
  if (isOn) throw notSimulated(`${param}=true`, param);
  return isOn;
});
const ownAccount = refine(oneOf(['account', 'self']), (type, param) => {
  if (type === 'account') throw notSimulated('A connected account', param);
  return type;
});
const autoOrNever = oneOf(['auto', 'never']);
const message = clearable(group({ message: required(text(1200)) }));

const country = refine(text(), (code, param) => {
  if (SHIPPING_COUNTRIES.includes(code)) return code;
  throw invalidRequest(`${param} must be a country that can be shipped to, such as US.`, { param });
});

const quantities = {
  quantity: required(integer(1, 999_999)),
  adjustable_quantity: group({
    enabled: required(boolean),
    minimum: integer(0, 999_999),
    maximum: integer(1, 999_999),
  }),
};

const priceData = group({
  currency: required(currency),
  product: text(),
  product_data: group({
    name: required(text(250)),
    description: text(40_000),
    images: listOf(webUrl, 8),
    metadata,
    tax_code: taxCode,
    unit_label: text(12),
    ...unsimulated('tax_details'),
  }),
  recurring: PRICE_TERMS.recurring,
  tax_behavior: PRICE_TERMS.tax_behavior,
  unit_amount: PRICE_TERMS.unit_amount,
  unit_amount_decimal: PRICE_TERMS.unit_amount_decimal,
});

const lineItem = group({
  ...quantities,
  metadata: newMetadata,
  price: text(),
  price_data: priceData,
  ...unsimulated('dynamic_tax_rates', 'tax_rates'),
});

const typedAnswer = group({
  default_value: text(LONGEST_ANSWER),
  maximum_length: integer(1, LONGEST_ANSWER),
  minimum_length: integer(1, LONGEST_ANSWER),
});

const customField = group({
  key: required(matching(/^[\w-]{1,200}$/, 'up to 200 letters, digits, hyphens and underscores')),
  label: required(group({ type: required(oneOf(['custom'])), custom: required(text(100)) })),
  type: required(oneOf(['dropdown', 'numeric', 'text'])),
  optional: boolean,
  text: typedAnswer,
  numeric: typedAnswer,
  dropdown: group({
    default_value: text(100),
    options: required(listOf(group({ label: required(text(100)), value: required(text(100)) }), 200)),
  }),
});

const intentLabels = { description: text(1000), metadata, ...unsimulated('on_behalf_of') };

export const CREATE_SESSION = {
  mode: required(oneOf(['payment', 'setup', 'subscription'])),
  adaptive_pricing: group({ enabled: switchedOff }),
  allow_promotion_codes: boolean,
  allowed_payment_method_types: paymentMethodTypes,
  automatic_tax: group({
    enabled: required(boolean),
    address_collection_precision: oneOf(['full', 'minimal']),
    liability: group({ type: required(ownAccount), ...unsimulated('account') }),
  }),
  billing_address_collection: oneOf(['auto', 'required']),
  branding_settings: group({
    display_name: text(),
    ...unsimulated('background_color', 'border_style', 'button_color', 'font_family', 'icon', 'logo'),
  }),
  cancel_url: returnUrl,
  client_reference_id: text(200),
  consent_collection: group({
    payment_method_reuse_agreement: group({ position: required(oneOf(['auto', 'hidden'])) }),
    promotions: oneOf(['auto', 'none']),
    terms_of_service: oneOf(['none', 'required']),
  }),
  currency,
  custom_fields: listOf(customField, 3),
  custom_text: group({
    after_submit: message,
    shipping_address: message,
    submit: message,
    terms_of_service_acceptance: message,
  }),
  customer: text(),
  customer_creation: oneOf(['always', 'if_required']),
  customer_email: email,
  customer_update: group({ address: autoOrNever, name: autoOrNever, shipping: autoOrNever }),
  discounts: listOf(group({ coupon: text(), promotion_code: text() }), 1),
  excluded_payment_method_types: paymentMethodTypes,
  expires_at: timestamp,
  invoice_creation: group({ enabled: required(switchedOff), ...unsimulated('invoice_data') }),
  line_items: listOf(lineItem, 100),
  locale: oneOf(LOCALES),
  managed_payments: group({ enabled: switchedOff }),
  metadata,
  optional_items: listOf(group({ ...quantities, price: required(text()) }), 10),
  payment_intent_data: group({
    ...intentLabels,
    capture_method: oneOf(['automatic', 'automatic_async', 'manual']),
    receipt_email: email,
    setup_future_usage: oneOf(['off_session', 'on_session']),
    shipping,
    statement_descriptor: statementDescriptor,
    statement_descriptor_suffix: statementDescriptor,
    transfer_group: text(),
    ...unsimulated('application_fee_amount', 'transfer_data'),
  }),
  payment_method_collection: oneOf(['always', 'if_required']),
  payment_method_options: METHOD_CHOICE.payment_method_options,
  phone_number_collection: toggle,
  redirect_on_completion: oneOf(['always', 'if_required', 'never']),
  return_url: returnUrl,
  saved_payment_method_options: group({
    payment_method_save: oneOf(['disabled', 'enabled']),
    allow_redisplay_filters: listOf(oneOf(['always', 'limited', 'unspecified'])),
    payment_method_remove: oneOf(['disabled', 'enabled']),
  }),
  setup_intent_data: group(intentLabels),
  shipping_address_collection: group({ allowed_countries: required(listOf(country)) }),
  shipping_options: listOf(
    group({ shipping_rate: text(), shipping_rate_data: group(SHIPPING_RATE_TERMS) }),
    5,
  ),
  submit_type: oneOf(['auto', 'book', 'donate', 'pay', 'subscribe']),
  subscription_data: group({
    ...intentLabels,
    billing_cycle_anchor: timestamp,
    billing_cycle_anchor_config: group({
      day_of_month: required(integer(1, 31)),
      month: integer(1, 12),
      hour: integer(0, 23),
      minute: integer(0, 59),
      second: integer(0, 59),
    }),
    proration_behavior: oneOf(['create_prorations', 'none']),
    trial_end: timestamp,
    trial_period_days: integer(1, 730),
    trial_settings: group({
      end_behavior: required(
        group({ missing_payment_method: required(oneOf(['cancel', 'create_invoice', 'pause'])) }),
      ),
    }),
    billing_mode: billingMode,
    ...unsimulated('application_fee_percent', 'default_tax_rates'),
    ...unsimulated('invoice_settings', 'pending_invoice_item_interval', 'transfer_data'),
  }),
  success_url: returnUrl,
  tax_id_collection: group({ enabled: required(boolean), required: oneOf(['if_supported', 'never']) }),
  ui_mode: uiMode,
  ...unsimulated('after_expiration', 'customer_account', 'integration_identifier'),
  ...unsimulated('name_collection', 'origin_context', 'payment_method_configuration', 'payment_method_data'),
  ...unsimulated('permissions', 'wallet_options'),
};
