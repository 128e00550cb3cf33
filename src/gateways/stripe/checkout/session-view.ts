// From a session to its page. Whatever a buyer could not tell apart comes out equal.
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import { HIDDEN } from '../state/objects.js';
import { type CustomField, essentialItems, type Line, type Order, type SessionParams } from './order.js';
import { intervalOf } from './order-building.js';
import { COPY } from './page/wording.js';
import { LONGEST_ANSWER } from './parameters.js';
import { listedTotal, periodTotal, totalsOf } from './totals.js';
import {
  type CheckoutView,
  type CustomFieldView,
  type FormView,
  type ItemView,
  LANGUAGES,
  type ShippingOptionView,
  type SummaryView,
} from './view.js';

const MERCHANT = 'Paygym Test Shop';
/** Soft hyphens, zero-width spaces, direction marks and word joiners. */
const UNDRAWN = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;

/** Pure: it reads neither the clock nor the catalogue. */
export function viewOf(session: CheckoutSession): CheckoutView {
  const { params, order } = session[HIDDEN];
  const view: CheckoutView = {
    merchant: shown(params.branding_settings?.display_name) ?? MERCHANT,
    language: LANGUAGES.find((language) => language === params.locale?.split('-')[0]) ?? 'en',
    hasBackLink: params.cancel_url !== undefined,
    summary: order && summaryOf(order, params),
    form: formOf(session),
  };
  // The page's own sentence, spelled out, is no custom text.
  if (view.form.texts.terms === shown(COPY[view.language].form.terms(view.merchant)))
    view.form.texts.terms = null;
  // The caller must not be able to change the session through its view.
  return structuredClone(view);
}

function summaryOf(order: Order, params: SessionParams): SummaryView {
  const { discount, schedule, tax } = order;
  const totals = totalsOf(order);
  const essential = essentialItems(order);
  const indispensable = essential.length === 1 ? essential[0] : undefined;
  const interval = essential[0] && intervalOf(essential[0].price);
  const acceptsPromotionCode = params.allow_promotion_codes ?? false;
  return {
    currency: order.currency,
    items: order.items.map((line) => itemOf(line, line === indispensable ? 1 : 0)),
    // Any offer can be taken out again, so a minimum of 0 adds nothing.
    offers: order.offers.map((line) => ({
      ...itemOf(line, 1),
      quantity: line.quantity || line.firstQuantity,
      isAdded: line.quantity > 0,
    })),
    subtotalMinor: listedTotal(order),
    acceptsPromotionCode,
    discount: discount && {
      label: discount.code?.code ?? shown(discount.coupon.name) ?? discount.coupon.id,
      percentOff: discount.coupon.percent_off,
      amountMinor: totals.discountMinor,
      isRemovable: acceptsPromotionCode,
    },
    shippingMinor: order.shippingOptions.length > 0 ? totals.shippingMinor : null,
    tax: tax && { amountMinor: tax.country ? totals.taxMinor : 'awaiting-address' },
    dueTodayMinor: totals.totalMinor,
    recurring:
      schedule && interval ? { amountMinor: periodTotal(order), interval, start: schedule.start } : null,
  };
}

function itemOf({ price, product, quantity, range, unitMinor }: Line, fewest: number): ItemView {
  const minimum = Math.max(range?.minimum ?? 0, fewest);
  return {
    name: shown(product.name) ?? '',
    description: shown(product.description),
    unitMinor,
    quantity,
    interval: intervalOf(price),
    range: range && minimum < range.maximum ? { minimum, maximum: range.maximum } : null,
  };
}

function formOf(session: CheckoutSession): FormView {
  const { params, order, lockedEmail } = session[HIDDEN];
  const { consent_collection: consents, custom_text: texts, tax_id_collection: taxIds } = params;
  const countries = params.shipping_address_collection?.allowed_countries;
  const requiresTerms = consents?.terms_of_service === 'required';
  const isFree = order !== null && totalsOf(order).totalMinor === 0;
  const methods =
    isFree && session.payment_method_collection === 'if_required' ? [] : session.payment_method_types;
  const taxIdNeed = taxIds?.required === 'if_supported' ? 'required' : 'optional';
  return {
    lockedEmail,
    asksPhone: params.phone_number_collection?.enabled ?? false,
    shippingCountries: countries ? [...new Set(countries)].sort() : null,
    shippingOptions: order ? shippingOptionsOf(order) : [],
    customFields: (params.custom_fields ?? []).map(customFieldOf),
    methods,
    billingAddress: params.billing_address_collection === 'required' ? 'full' : 'country-and-postal-code',
    taxId: taxIds?.enabled ? taxIdNeed : 'none',
    offersMarketing: consents?.promotions === 'auto',
    requiresTerms,
    savingNotice: methods.length > 0 ? savingNoticeOf(params) : 'none',
    offersToSaveCard:
      methods.includes('card') && params.saved_payment_method_options?.payment_method_save === 'enabled',
    texts: {
      shippingAddress: countries ? shown(texts?.shipping_address?.message) : null,
      submit: shown(texts?.submit?.message),
      afterSubmit: shown(texts?.after_submit?.message),
      terms: requiresTerms ? shown(texts?.terms_of_service_acceptance?.message) : null,
    },
    button: buttonOf(params, order),
  };
}

function shippingOptionsOf({ shippingOptions, chosenShipping }: Order): ShippingOptionView[] {
  return shippingOptions.map(({ rate, amountMinor }, index) => {
    const { minimum, maximum } = rate.delivery_estimate ?? {};
    return {
      name: shown(rate.display_name) ?? '',
      amountMinor,
      // Rebuilt so that the order of the keys is not the caller's.
      atLeast: minimum ? { unit: minimum.unit, value: minimum.value } : null,
      atMost: maximum ? { unit: maximum.unit, value: maximum.value } : null,
      isSelected: index === chosenShipping,
    };
  });
}

function customFieldOf(field: CustomField): CustomFieldView {
  const question = { label: shown(field.label.custom) ?? '', isOptional: field.optional ?? false };
  if (field.type === 'dropdown') {
    const { options = [], default_value: presetValue } = field.dropdown ?? {};
    const preset = options.findIndex(({ value }) => value === presetValue);
    return {
      ...question,
      type: field.type,
      options: options.map(({ label }) => shown(label) ?? ''),
      preset: preset < 0 ? null : preset,
    };
  }
  const {
    minimum_length: minimum = 1,
    maximum_length: maximum = LONGEST_ANSWER,
    default_value,
  } = field[field.type] ?? {};
  return {
    ...question,
    type: field.type,
    minimumLength: minimum > 1 ? minimum : null,
    maximumLength: maximum < LONGEST_ANSWER ? maximum : null,
    preset: shown(default_value),
  };
}

function savingNoticeOf(params: SessionParams): FormView['savingNotice'] {
  if (params.consent_collection?.payment_method_reuse_agreement?.position === 'hidden') return 'none';
  const usage = params.mode === 'payment' ? params.payment_intent_data?.setup_future_usage : 'off_session';
  if (!usage) return 'none';
  return usage === 'off_session' ? 'saved-for-future-payments' : 'saved';
}

function buttonOf({ submit_type: type = 'auto' }: SessionParams, order: Order | null): FormView['button'] {
  if (!order) return 'save';
  const usual = order.schedule ? 'subscribe' : 'pay';
  const button = type === 'auto' ? usual : type;
  return button === 'subscribe' && order.schedule?.start.kind === 'trial' ? 'start-trial' : button;
}

/** A text as a browser shows it, or null if nothing shows. */
function shown(text: string | null | undefined): string | null {
  return text?.replaceAll(UNDRAWN, '').normalize('NFC').replaceAll(/\s+/g, ' ').trim() || null;
}
