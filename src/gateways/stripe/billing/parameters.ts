// The parameters of subscriptions, which their items and invoice previews share.
import { PRICE_TERMS } from '../catalogue/price-terms.js';
import { currency } from '../payments/money.js';
import { notSimulated } from '../wire/errors.js';
import { clearableText, metadata, timestamp } from '../wire/fields.js';
import {
  boolean,
  clearable,
  type Field,
  group,
  integer,
  listOf,
  oneOf,
  type Params,
  refine,
  required,
  text,
  unsimulated,
} from '../wire/schema.js';

export const quantity = integer(0, 999_999);
export const prorationBehavior = oneOf(['always_invoice', 'create_prorations', 'none']);
export const paymentBehavior = oneOf([
  'allow_incomplete',
  'default_incomplete',
  'error_if_incomplete',
  'pending_if_incomplete',
]);
export const billingMode = group({
  type: required(oneOf(['classic', 'flexible'])),
  ...unsimulated('flexible'),
});
export const anchorChoice = oneOf(['now', 'unchanged']);
export const collectionMethod = oneOf(['charge_automatically', 'send_invoice']);

export const noAutomaticTax = refine(group({ enabled: required(boolean) }), ({ enabled }, param) => {
  if (enabled) throw notSimulated('Automatic tax on invoices', param);
  return enabled;
});

const trialEnd: Field<number | 'now'> = {
  read: (value, param) => (value === 'now' ? value : timestamp.read(value, param)),
};

const cardsOnly = refine(text(), (type, param) => {
  if (type !== 'card') throw notSimulated(`Paying an invoice with ${type}`, param);
  return type;
});

export const priceData = group({
  currency: required(currency),
  product: required(text()),
  recurring: PRICE_TERMS.recurring,
  tax_behavior: PRICE_TERMS.tax_behavior,
  unit_amount: PRICE_TERMS.unit_amount,
  unit_amount_decimal: PRICE_TERMS.unit_amount_decimal,
});

const PRICE_CHOICE = { price: text(), price_data: priceData };
export type PriceChoice = Params<typeof PRICE_CHOICE>;

export const ITEM = {
  ...PRICE_CHOICE,
  metadata,
  quantity,
  ...unsimulated('billing_thresholds', 'current_trial', 'discounts', 'plan', 'tax_rates'),
};

const cancellationDetails = group({
  comment: clearableText,
  feedback: clearable(
    oneOf([
      'customer_service',
      'low_quality',
      'missing_features',
      'other',
      'switched_service',
      'too_complex',
      'too_expensive',
      'unused',
    ]),
  ),
  ...unsimulated('feedback_option'),
});

const TERMS = {
  automatic_tax: noAutomaticTax,
  cancel_at_period_end: boolean,
  collection_method: refine(collectionMethod, (method, param) => {
    if (method === 'send_invoice') throw notSimulated('A subscription whose invoices are sent', param);
    return method;
  }),
  default_payment_method: clearableText,
  description: clearable(text(500)),
  discounts: clearable(
    refine(
      listOf(group({ coupon: text(), promotion_code: text(), ...unsimulated('discount') })),
      (all, param) => {
        if (all.length > 1) throw notSimulated('More than one discount', param);
        return all;
      },
    ),
  ),
  metadata,
  off_session: boolean,
  payment_behavior: paymentBehavior,
  payment_settings: group({
    payment_method_types: clearable(listOf(cardsOnly)),
    save_default_payment_method: oneOf(['off', 'on_subscription']),
    ...unsimulated('payment_method_options'),
  }),
  proration_behavior: prorationBehavior,
  trial_end: trialEnd,
  trial_settings: group({
    end_behavior: required(
      group({ missing_payment_method: required(oneOf(['cancel', 'create_invoice', 'pause'])) }),
    ),
  }),
  ...unsimulated('add_invoice_items', 'application_fee_percent', 'billing_schedules', 'billing_thresholds'),
  ...unsimulated('cancel_at', 'days_until_due', 'default_source', 'default_tax_rates', 'invoice_settings'),
  ...unsimulated('on_behalf_of', 'pending_invoice_item_interval', 'transfer_data', 'trial_from_plan'),
};

export const CREATE_SUBSCRIPTION = {
  ...TERMS,
  billing_cycle_anchor: timestamp,
  billing_mode: billingMode,
  currency,
  customer: required(text()),
  items: required(listOf(group(ITEM))),
  trial_period_days: integer(0, 730),
  ...unsimulated('backdate_start_date', 'billing_cycle_anchor_config', 'customer_account'),
};

export const UPDATE_SUBSCRIPTION = {
  ...TERMS,
  billing_cycle_anchor: group({ type: required(anchorChoice), ...unsimulated('timestamp') }),
  cancellation_details: cancellationDetails,
  items: listOf(group({ ...ITEM, id: text(), deleted: boolean, ...unsimulated('clear_usage') })),
  proration_date: timestamp,
  ...unsimulated('pause_collection'),
};

export const CANCEL_SUBSCRIPTION = {
  cancellation_details: cancellationDetails,
  invoice_now: boolean,
  prorate: boolean,
};

export type CreateParams = Params<typeof CREATE_SUBSCRIPTION>;
export type UpdateParams = Params<typeof UPDATE_SUBSCRIPTION>;
export type CancelParams = Params<typeof CANCEL_SUBSCRIPTION>;
