// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Other parameters for the same page.
import { PRODUCTS } from '../catalogue.js';
import { type CustomField, DAY_SECONDS, type LineItem, type SessionParams } from '../challenge.js';

const OFF = { enabled: false };

export function respelled(params: SessionParams, now: number): object {
  const { mode, line_items, custom_fields, shipping_address_collection, subscription_data } = params;
  return {
    ...spelledOutDefaults(params),
    ...params,
    ui_mode: 'hosted_page',
    success_url: 'https://shop.example/thanks',
    metadata: { order: '1042' },
    client_reference_id: 'basket-7',
    allowed_payment_method_types: (params.allowed_payment_method_types ?? ['card']).toReversed(),
    consent_collection: { promotions: 'none', terms_of_service: 'none', ...params.consent_collection },
    ...(mode === 'payment' && { invoice_creation: { enabled: true } }),
    ...(line_items && { line_items: line_items.map(respellItem) }),
    ...(custom_fields && { custom_fields: custom_fields.map(respellField) }),
    ...(shipping_address_collection && {
      shipping_address_collection: {
        allowed_countries: shipping_address_collection.allowed_countries.toReversed(),
      },
    }),
    ...(subscription_data && { subscription_data: respellSchedule(subscription_data, now) }),
  };
}

function spelledOutDefaults({ mode, discounts }: SessionParams): object {
  return {
    locale: 'en',
    billing_address_collection: 'auto',
    automatic_tax: OFF,
    tax_id_collection: OFF,
    phone_number_collection: OFF,
    ...(mode !== 'setup' && { submit_type: 'auto' }),
    ...(mode !== 'setup' && !discounts && { allow_promotion_codes: false }),
  };
}

function respellItem({ price_data: data, ...item }: LineItem): object {
  const product = PRODUCTS.find(({ id }) => id === data?.product);
  const described = product && {
    product: undefined,
    product_data: { name: product.name, description: product.description },
  };
  return {
    ...item,
    quantity: String(item.quantity),
    adjustable_quantity: item.adjustable_quantity ? { maximum: 99, ...item.adjustable_quantity } : OFF,
    ...(data && { price_data: { ...data, ...described } }),
  };
}

function respellField({ dropdown, ...field }: CustomField, index: number): CustomField {
  const renamed = (value: string): string => `other${value}`;
  return {
    optional: false,
    ...field,
    key: `field${index}`,
    ...(dropdown && {
      dropdown: {
        options: dropdown.options.map(({ label, value }) => ({ label, value: renamed(value) })),
        ...(dropdown.default_value && { default_value: renamed(dropdown.default_value) }),
      },
    }),
  };
}

function respellSchedule(data: NonNullable<SessionParams['subscription_data']>, now: number): object {
  const { trial_period_days: days, trial_end: end, billing_cycle_anchor: anchor } = data;
  const dayOf = (second: number): number => Math.floor(second / DAY_SECONDS);
  // A trial that is given by its end must last 48 hours.
  if (days !== undefined) return days < 2 ? data : { trial_end: now + days * DAY_SECONDS };
  if (end !== undefined) return { trial_period_days: dayOf(end) - dayOf(now) };
  if (anchor === undefined) return data;
  return {
    proration_behavior: 'create_prorations',
    ...data,
    billing_cycle_anchor: dayOf(anchor) * DAY_SECONDS,
  };
}
