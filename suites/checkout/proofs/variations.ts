// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Each graded feature as parameters: how to take it away, and how to add it.
// These know nothing of the view, so that they can show whether the view tells the pages apart.
import { PRODUCTS } from '../catalogue.js';
import { DAY_SECONDS, type SessionParams } from '../challenge.js';

/** Falsy where it does not apply. A variation that the API refuses is dropped later. */
type Variation = (params: SessionParams, now: number) => object | false | undefined;

type Params = Record<string, unknown>;

const ON = { enabled: true };
const NOTE = { message: 'Thank you for your order.' };

function valueAt(params: object, path: string): unknown {
  return path.split('.').reduce<unknown>((value, name) => (value as Params | undefined)?.[name], params);
}

function withValue(params: object, path: string, value: unknown): object {
  const [name = '', ...rest] = path.split('.');
  const inner = rest.length > 0 ? withValue(valueAt(params, name) ?? {}, rest.join('.'), value) : value;
  return Object.assign(Array.isArray(params) ? [...params] : { ...params }, { [name]: inner });
}

/** Removing and adding the parameter at `path`. It is added only where the page has a place for it. */
function both(
  name: string,
  path: string,
  sample: unknown,
  hasPlace: (params: SessionParams) => unknown = () => true,
): Record<string, Variation> {
  const isUsed = (params: SessionParams): boolean => valueAt(params, path) !== undefined;
  return {
    [`no-${name}`]: (params) => isUsed(params) && withValue(params, path, undefined),
    [`added-${name}`]: (params) =>
      !isUsed(params) && Boolean(hasPlace(params)) && withValue(params, path, sample),
  };
}

const asksForMethod = (params: SessionParams): boolean => params.payment_method_collection !== 'if_required';
const showsNotice = (params: SessionParams): boolean =>
  asksForMethod(params) && (params.mode !== 'payment' || params.payment_intent_data !== undefined);
const offersCard = (params: SessionParams): boolean =>
  asksForMethod(params) && (params.allowed_payment_method_types?.includes('card') ?? true);

function firstPrice({ line_items: [item] = [] }: SessionParams): { key?: string; currency?: string } {
  const listed = PRODUCTS.flatMap(({ prices }) => prices).find(({ key }) => key === item?.price);
  return listed ?? { ...item?.price_data };
}

function currencyOf(params: SessionParams): string | undefined {
  return params.currency ?? firstPrice(params).currency;
}

function inlineCopy(params: SessionParams): object | undefined {
  const { key } = firstPrice(params);
  const product = PRODUCTS.find(({ prices }) => prices.some((price) => price.key === key));
  const price = product?.prices.find((candidate) => candidate.key === key);
  if (!product || !price) return undefined;
  const data = {
    product: product.id,
    currency: price.currency,
    unit_amount: price.unitMinor,
    recurring: price.recurring,
  };
  return withValue(withValue(params, 'line_items.0.price', undefined), 'line_items.0.price_data', data);
}

function withoutLast(
  list: 'line_items' | 'optional_items' | 'shipping_options' | 'custom_fields',
): Variation {
  return (params) => (params[list]?.length ?? 0) > 1 && { ...params, [list]: params[list]?.slice(0, -1) };
}

export const VARIATIONS: Readonly<Record<string, Variation>> = {
  'one-item-less': withoutLast('line_items'),
  'one-item-more': (params) =>
    params.line_items && { ...params, line_items: [...params.line_items, params.line_items[0]] },
  'another-quantity': (params) =>
    params.line_items?.[0] && withValue(params, 'line_items.0.quantity', params.line_items[0].quantity + 1),
  'inline-copy-of-a-price': inlineCopy,
  ...both('adjustable-quantity', 'line_items.0.adjustable_quantity', ON, (params) => params.line_items),
  ...both(
    'second-adjustable-quantity',
    'line_items.1.adjustable_quantity',
    ON,
    (params) => params.line_items?.[1],
  ),
  'no-optional-items': (params) => params.optional_items && { ...params, optional_items: undefined },
  'one-optional-item-less': withoutLast('optional_items'),
  'added-optional-item': (params) => ({
    ...params,
    optional_items: [
      ...(params.optional_items ?? []),
      { price: firstPrice(params).key ?? 'tote_full', quantity: 1 },
    ],
  }),
  'no-currency': (params) =>
    params.line_items &&
    currencyOf(params) !== firstPrice(params).currency && { ...params, currency: undefined },
  'added-currency': (params) =>
    params.line_items && currencyOf(params) !== 'gbp' && { ...params, currency: 'gbp' },
  ...both('locale', 'locale', 'fr'),
  'no-payment-methods': (params) =>
    params.allowed_payment_method_types && {
      ...params,
      allowed_payment_method_types: ['card'],
    },
  'added-payment-method': (params) =>
    asksForMethod(params) && {
      ...params,
      allowed_payment_method_types: [...(params.allowed_payment_method_types ?? ['card']), 'twint'],
    },
  ...both('submit-type', 'submit_type', 'book'),
  ...both('promotion-codes', 'allow_promotion_codes', true),
  ...both('discount', 'discounts', [{ coupon: 'paygym_welcome_10' }]),
  ...both('automatic-tax', 'automatic_tax', ON),
  ...both('tax-id', 'tax_id_collection', ON),
  ...both(
    'required-tax-id',
    'tax_id_collection.required',
    'if_supported',
    (params) => params.tax_id_collection,
  ),
  ...both('billing-address', 'billing_address_collection', 'required'),
  ...both('shipping-address', 'shipping_address_collection', { allowed_countries: ['US'] }),
  'no-shipping-options': (params) => params.shipping_options && { ...params, shipping_options: undefined },
  'one-shipping-option-less': withoutLast('shipping_options'),
  'added-shipping-option': (params) => {
    const fixed_amount = { amount: 0, currency: currencyOf(params) };
    const option = { shipping_rate_data: { type: 'fixed_amount', display_name: 'Collect', fixed_amount } };
    return { ...params, shipping_options: [...(params.shipping_options ?? []), option] };
  },
  ...both('phone', 'phone_number_collection', ON),
  ...both('customer-email', 'customer_email', 'buyer@example.com'),
  ...both('custom-fields', 'custom_fields', [
    { key: 'note', label: { type: 'custom', custom: 'Note' }, type: 'text' },
  ]),
  'one-custom-field-less': withoutLast('custom_fields'),
  ...both('submit-text', 'custom_text.submit', NOTE),
  ...both('after-submit-text', 'custom_text.after_submit', NOTE),
  ...both(
    'shipping-text',
    'custom_text.shipping_address',
    NOTE,
    (params) => params.shipping_address_collection,
  ),
  ...both(
    'terms-text',
    'custom_text.terms_of_service_acceptance',
    NOTE,
    (params) => params.consent_collection?.terms_of_service,
  ),
  ...both('marketing-consent', 'consent_collection.promotions', 'auto'),
  ...both('terms', 'consent_collection.terms_of_service', 'required'),
  ...both(
    'hidden-notice',
    'consent_collection.payment_method_reuse_agreement',
    { position: 'hidden' },
    showsNotice,
  ),
  ...both('future-usage', 'payment_intent_data.setup_future_usage', 'off_session'),
  ...both('save-card-box', 'saved_payment_method_options', { payment_method_save: 'enabled' }, offersCard),
  'always-asks-for-a-card': (params) =>
    !asksForMethod(params) && { ...params, payment_method_collection: undefined },
  'no-trial-or-anchor': (params) => params.subscription_data && { ...params, subscription_data: undefined },
  'added-trial': (params) =>
    !params.subscription_data && { ...params, subscription_data: { trial_period_days: 7 } },
  'added-anchor': (params, now) =>
    !params.subscription_data && {
      ...params,
      subscription_data: { billing_cycle_anchor: now + DAY_SECONDS },
    },
  'other-proration': (params) => {
    const { billing_cycle_anchor: anchor, proration_behavior: proration } = params.subscription_data ?? {};
    const other = proration === 'none' ? 'create_prorations' : 'none';
    return anchor !== undefined && withValue(params, 'subscription_data.proration_behavior', other);
  },
};
