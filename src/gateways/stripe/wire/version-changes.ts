// What each line of the API broke. Resources are written for the current version only.
import { paymentMethodTypes } from '../payments/intent-fields.js';
import type { PromotionCode } from '../resources/promotion-codes.js';
import type { Account } from '../state/account.js';
import { exclusiveParameters } from './errors.js';
import { required, type Shape, text } from './schema.js';

type Fields = Record<string, unknown>;

export interface RequestChange {
  /** Parameters that only earlier versions have. */
  removed: Shape;
  /** Parameters that earlier versions lack. */
  added?: string[];
  /** What to send instead of a removed parameter. */
  advice: string;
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

function withoutAllowedMethods({ allowed_payment_method_types: _types, ...intent }: Fields): Fields {
  return intent;
}

/** Newest first. */
export const VERSION_CHANGES: readonly VersionChange[] = [
  {
    since: '2026-09-30.endive',
    requests: {
      'payment_intents.create': LISTED_METHODS_ON_CREATE,
      'payment_intents.update': LISTED_METHODS,
      'payment_intents.confirm': LISTED_METHODS,
      'setup_intents.create': LISTED_METHODS_ON_CREATE,
      'setup_intents.update': LISTED_METHODS,
    },
    downgrades: { payment_intent: withoutAllowedMethods, setup_intent: withoutAllowedMethods },
  },
  {
    since: '2025-09-30.clover',
    requests: {
      'promotion_codes.create': {
        removed: { coupon: required(text()) },
        added: ['promotion'],
        advice: 'Use promotion[type]=coupon and promotion[coupon].',
        upgrade: ({ coupon, ...params }) => ({ ...params, promotion: { type: 'coupon', coupon } }),
        earlierNames: { 'promotion[coupon]': 'coupon' },
      },
    },
    downgrades: {
      promotion_code({ promotion, ...code }, account) {
        const { coupon } = promotion as PromotionCode['promotion'];
        const isExpanded = typeof coupon !== 'string';
        return { ...code, coupon: isExpanded ? coupon : account.store('coupon').lastKnown(coupon) };
      },
    },
  },
];
