// The parameters that payment intents and setup intents share.

import { NEW_METHOD } from '../resources/payment-methods.js';
import { invalidRequest } from '../wire/errors.js';
import { clearableText, metadata } from '../wire/fields.js';
import { boolean, group, listOf, oneOf, refine, required, text, unsimulated } from '../wire/schema.js';
import { methodType, OTHER_METHOD_TYPES } from './method-fields.js';

export const paymentMethodTypes = listOf(methodType);

/** Not `webUrl`, because an app's own scheme is allowed. */
export const returnUrl = refine(text(), (value, param) => {
  if (URL.canParse(value)) return value;
  throw invalidRequest(`${param} must be an absolute URL.`, { code: 'url_invalid', param });
});

export const automaticPaymentMethods = group({
  enabled: required(boolean),
  allow_redirects: oneOf(['always', 'never']),
});

const cardOptions = group({
  request_three_d_secure: oneOf(['any', 'automatic', 'challenge']),
  ...unsimulated('capture_method', 'cvc_token', 'installments', 'mandate_options', 'moto', 'network'),
  ...unsimulated('request_extended_authorization', 'request_incremental_authorization'),
  ...unsimulated('request_multicapture', 'request_overcapture', 'require_cvc_recollection'),
  ...unsimulated('setup_future_usage', 'three_d_secure'),
});

/** Taken by create, update and confirm. */
export const METHOD_CHOICE = {
  allowed_payment_method_types: paymentMethodTypes,
  payment_method: text(),
  payment_method_data: group(NEW_METHOD),
  payment_method_options: group({ card: cardOptions, ...unsimulated(...OTHER_METHOD_TYPES) }),
  ...unsimulated('excluded_payment_method_types', 'payment_method_configuration'),
};

/** Taken by create and update. */
export const INTENT_DETAILS = {
  customer: text(),
  description: clearableText,
  metadata,
  ...unsimulated('customer_account', 'on_behalf_of'),
};

/** Taken by create and confirm. */
export const CONFIRMATION = {
  return_url: returnUrl,
  use_stripe_sdk: boolean,
  ...unsimulated('confirmation_token', 'mandate_data', 'radar_options'),
};
