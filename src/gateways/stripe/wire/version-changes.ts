// What each line of the API broke. Resources are written for the current version only.
import { anchorChoice } from '../billing/parameters.js';
import { PREVIEW_DETAILS } from '../billing/preview.js';
import { EARLIER_UI_MODES } from '../checkout/parameters.js';
import { paymentMethodTypes } from '../payments/intent-fields.js';
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { PromotionCode } from '../resources/promotion-codes.js';
import type { Account } from '../state/account.js';
import { exclusiveParameters } from './errors.js';
import { group, oneOf, refine, required, type Shape, text } from './schema.js';

type Fields = Record<string, unknown>;

export interface RequestChange {
  /** Parameters that only earlier versions have. */
  removed?: Shape;
  /** Parameters that took other values in earlier versions. */
  redefined?: Shape;
  /** Parameters that earlier versions lack. */
  added?: string[];
  /** What to send instead of a removed parameter. */
  advice?: string;
  /** Turns an earlier version's parameters into this one's. */
  upgrade(params: Fields): Fields;
  /** The earlier name of a parameter that an error may point at. */
  earlierNames?: Record<string, string>;
}

export interface VersionChange {
  /** The first version with the new behaviour. */
  since: string;
  /** By operation. */
  requests: Record<string, RequestChange>;
  /** By object name: gives an object its earlier shape. */
  downgrades: Record<string, (object: Fields, account: Account) => Fields>;
}

const LISTED_METHODS: RequestChange = {
  removed: { payment_method_types: paymentMethodTypes },
  advice: 'Use allowed_payment_method_types, or leave it out.',
  upgrade({ payment_method_types: types, ...params }) {
    return types ? { ...params, allowed_payment_method_types: types } : params;
  },
};

/** Listing the methods of a new intent also turned the automatic choice off. */
const LISTED_METHODS_ON_CREATE: RequestChange = {
  ...LISTED_METHODS,
  upgrade(params) {
    if (!params.payment_method_types) return params;
    if ((params.automatic_payment_methods as Fields | undefined)?.enabled) {
      throw exclusiveParameters('automatic_payment_methods', 'payment_method_types');
    }
    return { ...LISTED_METHODS.upgrade(params), automatic_payment_methods: { enabled: false } };
  },
};

const BARE_ANCHOR = { billing_cycle_anchor: refine(anchorChoice, (type) => ({ type })) };

function withClassicBilling(params: Fields = {}): Fields {
  return { billing_mode: { type: 'classic' }, ...params };
}

function withoutAllowedMethods({ allowed_payment_method_types: _types, ...intent }: Fields): Fields {
  return intent;
}

/** Newest first. */
export const VERSION_CHANGES: readonly VersionChange[] = [
  {
    since: '2026-09-30.endive',
    requests: {
      'checkout_sessions.create': {
        ...LISTED_METHODS,
        earlierNames: { allowed_payment_method_types: 'payment_method_types' },
      },
      'payment_intents.create': LISTED_METHODS_ON_CREATE,
      'payment_intents.update': LISTED_METHODS,
      'payment_intents.confirm': LISTED_METHODS,
      'setup_intents.create': LISTED_METHODS_ON_CREATE,
      'setup_intents.update': LISTED_METHODS,
      'subscriptions.update': { redefined: BARE_ANCHOR, upgrade: (params) => params },
      'invoices.create_preview': {
        redefined: { subscription_details: group({ ...PREVIEW_DETAILS, ...BARE_ANCHOR }) },
        upgrade: (params) => params,
      },
    },
    downgrades: {
      'checkout.session': withoutAllowedMethods,
      payment_intent: withoutAllowedMethods,
      setup_intent: withoutAllowedMethods,
    },
  },
  {
    since: '2026-03-25.dahlia',
    requests: {
      'checkout_sessions.create': {
        redefined: { ui_mode: oneOf([...EARLIER_UI_MODES.keys()]) },
        upgrade: (params) => ({ ...params, ui_mode: EARLIER_UI_MODES.get(String(params.ui_mode)) }),
      },
    },
    downgrades: {
      'checkout.session'(session) {
        const earlier = [...EARLIER_UI_MODES].find(([, current]) => current === session.ui_mode);
        return { ...session, ui_mode: earlier?.[0] };
      },
    },
  },
  {
    since: '2025-09-30.clover',
    requests: {
      'checkout_sessions.create': {
        upgrade(params) {
          if (params.mode !== 'subscription') return params;
          return { ...params, subscription_data: withClassicBilling(params.subscription_data as Fields) };
        },
      },
      'subscriptions.create': { upgrade: withClassicBilling },
      'promotion_codes.create': {
        removed: { coupon: required(text()) },
        added: ['promotion'],
        advice: 'Use promotion[type]=coupon and promotion[coupon].',
        upgrade: ({ coupon, ...params }) => ({ ...params, promotion: { type: 'coupon', coupon } }),
        earlierNames: { 'promotion[coupon]': 'coupon' },
      },
    },
    downgrades: {
      discount({ source, ...discount }, account) {
        const { coupon } = source as { coupon: string | object };
        return {
          ...discount,
          coupon: typeof coupon === 'string' ? account.store('coupon').lastKnown(coupon) : coupon,
        };
      },
      promotion_code({ promotion, ...code }, account) {
        const { coupon } = promotion as PromotionCode['promotion'];
        const isExpanded = typeof coupon !== 'string';
        return { ...code, coupon: isExpanded ? coupon : account.store('coupon').lastKnown(coupon) };
      },
    },
  },
  {
    since: '2025-03-31.basil',
    requests: {},
    downgrades: {
      'checkout.session'(session) {
        const collected = session.collected_information as CheckoutSession['collected_information'];
        return { ...session, shipping_details: collected?.shipping_details ?? null };
      },
    },
  },
];
