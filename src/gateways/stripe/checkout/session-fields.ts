// The fields of a session that follow from its order and from what the buyer entered.
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import type { Collected, Order, SessionParams } from './order.js';
import { totalsOf } from './totals.js';

type Fields = Record<string, unknown>;

export function withOrder(account: Account, session: CheckoutSession, order: Order): CheckoutSession {
  return account.update(session, { ...orderFields(order), [HIDDEN]: { ...session[HIDDEN], order } });
}

export function orderFields(order: Order | null): Fields {
  const taxStatus = order?.tax?.country ? 'complete' : 'requires_location_inputs';
  const automatic_tax = {
    enabled: Boolean(order?.tax),
    liability: null,
    status: order?.tax ? taxStatus : null,
  };
  if (!order) {
    const amounts = { amount_subtotal: null, amount_total: null, shipping_cost: null, total_details: null };
    return { ...amounts, automatic_tax, discounts: [], shipping_options: [] };
  }
  const { discount, shippingOptions } = order;
  const totals = totalsOf(order);
  const shipping = shippingOptions[order.chosenShipping];
  return {
    amount_subtotal: totals.subtotalMinor,
    amount_total: totals.totalMinor,
    automatic_tax,
    discounts: discount
      ? [{ coupon: discount.code ? null : discount.coupon.id, promotion_code: discount.code?.id ?? null }]
      : [],
    shipping_cost: shipping
      ? {
          amount_subtotal: totals.shippingMinor,
          amount_tax: totals.shippingTaxMinor,
          amount_total: totals.shippingMinor + totals.shippingTaxMinor,
          shipping_rate: shipping.rate.id,
        }
      : null,
    shipping_options: shippingOptions.map(({ rate, amountMinor }) => ({
      shipping_amount: amountMinor,
      shipping_rate: rate.id,
    })),
    total_details: {
      amount_discount: totals.discountMinor,
      amount_shipping: totals.shippingMinor,
      amount_tax: totals.taxMinor,
    },
  };
}

export function customFields(
  { custom_fields: fields = [] }: SessionParams,
  answers: Collected['answers'] = [],
): Fields[] {
  return fields.map((field, index) => {
    const limits = field.type === 'dropdown' ? {} : { maximum_length: null, minimum_length: null };
    const settings = { default_value: null, ...limits, ...field[field.type], value: answers[index] ?? null };
    return { optional: false, ...field, [field.type]: settings };
  });
}

export function collectedFields(params: SessionParams, collected: Collected): Partial<CheckoutSession> {
  const { address, business, email, name, phone, shipping } = collected;
  const { consent_collection: asked } = params;
  const promotions = collected.acceptsMarketing ? 'opt_in' : 'opt_out';
  return {
    collected_information: { shipping_details: shipping },
    consent: asked && {
      promotions: asked.promotions === 'auto' ? promotions : null,
      terms_of_service: asked.terms_of_service === 'required' ? 'accepted' : null,
    },
    custom_fields: customFields(params, collected.answers),
    customer_details: {
      address,
      business_name: business?.name ?? null,
      email,
      name,
      phone,
      tax_exempt: 'none',
      tax_ids: business ? [{ type: 'unknown', value: business.taxId }] : [],
    },
  };
}
