// The rules across a new session's parameters that need no look at the catalogue.
import type { Customer } from '../resources/customers.js';
import { exclusiveParameters, invalidRequest, missingParameter, notSimulated } from '../wire/errors.js';
import type { CustomField, SessionParams } from './order.js';
import { LONGEST_ANSWER } from './parameters.js';

type Mode = SessionParams['mode'];

const SELLING: Mode[] = ['payment', 'subscription'];
const MODES_BY_PARAMETER: Partial<Record<keyof SessionParams, Mode[]>> = {
  customer_creation: ['payment', 'setup'],
  discounts: SELLING,
  invoice_creation: ['payment'],
  line_items: SELLING,
  optional_items: SELLING,
  payment_intent_data: ['payment'],
  payment_method_collection: ['subscription'],
  saved_payment_method_options: SELLING,
  setup_intent_data: ['setup'],
  shipping_options: ['payment'],
  submit_type: SELLING,
  subscription_data: ['subscription'],
};

export function assertConsistent(params: SessionParams, customer: Customer | undefined): void {
  assertFitsMode(params);
  assertAddresses(params);
  assertCustomer(params, customer);
  if (params.allow_promotion_codes && params.discounts)
    throw exclusiveParameters('allow_promotion_codes', 'discounts');
  const fields = params.custom_fields ?? [];
  assertDistinct(
    fields.map(({ key }) => key),
    'custom_fields',
  );
  for (const [index, field] of fields.entries()) assertCustomField(field, `custom_fields[${index}]`);
}

function assertFitsMode(params: SessionParams): void {
  const { mode } = params;
  for (const [param, modes] of Object.entries(MODES_BY_PARAMETER)) {
    if (param in params && !modes.includes(mode)) {
      throw invalidRequest(`${param} is only for ${modes.join(' or ')} mode.`, { param });
    }
  }
  if (mode !== 'setup') {
    if (!params.line_items)
      throw missingParameter('line_items', `A session in ${mode} mode needs line_items.`);
    return;
  }
  const switches = {
    allow_promotion_codes: params.allow_promotion_codes,
    automatic_tax: params.automatic_tax?.enabled,
    phone_number_collection: params.phone_number_collection?.enabled,
  };
  for (const [param, isOn] of Object.entries(switches)) {
    if (isOn) throw invalidRequest(`${param} cannot be turned on in setup mode.`, { param });
  }
  if (!params.currency && !params.allowed_payment_method_types) {
    throw missingParameter('currency', 'Setup mode needs a currency, unless the payment methods are listed.');
  }
}

function assertAddresses(params: SessionParams): void {
  const { ui_mode: uiMode = 'hosted_page' } = params;
  if (uiMode === 'elements' || uiMode === 'form')
    throw notSimulated('A Checkout page that the merchant builds', 'ui_mode');
  const isHosted = uiMode === 'hosted_page';
  const foreign = isHosted ? ['return_url', 'redirect_on_completion'] : ['success_url', 'cancel_url'];
  const param = foreign.find((name) => name in params);
  if (param)
    throw invalidRequest(`${param} is not for ${isHosted ? 'a hosted' : 'an embedded'} session.`, { param });
  if (isHosted) {
    if (!params.success_url) throw missingParameter('success_url', 'A hosted session needs a success_url.');
  } else if (params.redirect_on_completion === 'never') {
    if (params.return_url) throw exclusiveParameters('return_url', 'redirect_on_completion=never');
  } else if (!params.return_url) {
    throw missingParameter(
      'return_url',
      'An embedded session needs a return_url, or redirect_on_completion=never.',
    );
  }
}

function assertCustomer(params: SessionParams, customer: Customer | undefined): void {
  const { customer_update: update } = params;
  if (!customer) {
    if (update) throw missingParameter('customer', 'customer_update needs a customer.');
    return;
  }
  if (params.customer_email) throw exclusiveParameters('customer', 'customer_email');
  if (params.customer_creation) throw exclusiveParameters('customer', 'customer_creation');
  const hasAddress = Boolean(customer.address) || update?.address === 'auto';
  const hasShipping = Boolean(customer.shipping) || update?.shipping === 'auto';
  if (params.automatic_tax?.enabled && !hasAddress && !hasShipping) {
    const message = 'Automatic tax needs a customer with an address, or customer_update[address]=auto.';
    throw invalidRequest(message, { code: 'customer_tax_location_invalid', param: 'customer_update' });
  }
  if (params.tax_id_collection?.enabled && (update?.name !== 'auto' || !hasAddress)) {
    const message =
      'Collecting a tax id needs customer_update[name]=auto, and [address]=auto if none is stored.';
    throw invalidRequest(message, { param: 'customer_update' });
  }
}

function assertCustomField(field: CustomField, param: string): void {
  const stray = (['dropdown', 'numeric', 'text'] as const).find((type) => type !== field.type && field[type]);
  if (stray)
    throw invalidRequest(`A ${field.type} field takes no ${stray} settings.`, {
      param: `${param}[${stray}]`,
    });
  const settings = `${param}[${field.type}]`;
  const preset = field[field.type]?.default_value;
  let isPresetValid: boolean;
  if (field.type === 'dropdown') {
    if (!field.dropdown) throw missingParameter(settings);
    const values = field.dropdown.options.map(({ value }) => value);
    assertDistinct(values, `${settings}[options]`);
    isPresetValid = preset === undefined || values.includes(preset);
  } else {
    const { minimum_length: minimum = 1, maximum_length: maximum = LONGEST_ANSWER } = field[field.type] ?? {};
    if (minimum > maximum)
      throw invalidRequest('minimum_length is above maximum_length.', { param: settings });
    isPresetValid = preset === undefined || answerFault(field, preset) === undefined;
  }
  if (!isPresetValid) {
    throw invalidRequest('The default is not an answer that the field takes.', {
      param: `${settings}[default_value]`,
    });
  }
}

/** What is wrong with an answer to a text or numeric field. */
export function answerFault(
  field: CustomField,
  answer: string,
): 'invalid' | 'too-short' | 'too-long' | undefined {
  const { minimum_length: minimum = 1, maximum_length: maximum = LONGEST_ANSWER } =
    field.text ?? field.numeric ?? {};
  const { length } = [...answer];
  if (field.type === 'numeric' && !/^\d+$/.test(answer)) return 'invalid';
  if (length < minimum) return 'too-short';
  return length > maximum ? 'too-long' : undefined;
}

function assertDistinct(values: readonly string[], param: string): void {
  const repeated = values.find((value, index) => values.indexOf(value) !== index);
  if (repeated) throw invalidRequest(`"${repeated}" appears twice in ${param}.`, { param });
}
