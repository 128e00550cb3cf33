// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What is charged, when, and by which method.
import { COUPONS, type Recurrence } from '../catalogue.js';
import { DAY_SECONDS } from '../challenge.js';
import { ANY_MODE, type Draft, type Feature, SELLING } from './draft.js';
import { oneIn, sample } from './draws.js';
import { hasOneTimePrice } from './items.js';
import { amountOf } from './shelf.js';

type MethodsByCurrency = Readonly<Record<string, readonly string[]>>;

/** These can be kept for later, so they suit every mode. */
const REUSABLE_METHODS: MethodsByCurrency = {
  usd: ['amazon_pay', 'cashapp', 'link', 'us_bank_account'],
  eur: ['bancontact', 'ideal', 'sepa_debit'],
  gbp: ['bacs_debit', 'revolut_pay'],
};
const ONE_TIME_METHODS: MethodsByCurrency = {
  usd: ['alipay'],
  eur: ['eps', 'p24'],
  cny: ['alipay'],
  krw: ['kakao_pay', 'kr_card', 'naver_pay', 'payco'],
};
const FEWEST_DAYS: Record<Recurrence['interval'], number> = { day: 1, week: 7, month: 28, year: 365 };

export const BILLING_FEATURES: readonly Feature[] = [
  {
    name: 'payment methods',
    modes: ANY_MODE,
    excludes: ['future use', 'no card for a trial'],
    fits: (draft) => methodsFor(draft).length > 0,
    add(draft) {
      const others = sample(draft.random, methodsFor(draft), draft.random.integer(1, 3));
      draft.params.allowed_payment_method_types = ['card', ...others];
    },
  },
  {
    name: 'promotion codes',
    modes: SELLING,
    add({ params }) {
      params.allow_promotion_codes = true;
    },
  },
  {
    name: 'coupon',
    modes: SELLING,
    excludes: ['promotion codes', 'trial', 'billing anchor'],
    add({ random, params, shelf }) {
      // A fixed discount must leave more than the smallest charge.
      const leadMinor = amountOf(shelf.lead.price, shelf.currency) ?? 0;
      const coupons = COUPONS.filter(
        (coupon) =>
          'percent_off' in coupon ||
          (coupon.currency === shelf.currency && leadMinor >= 2 * coupon.amount_off),
      );
      params.discounts = [{ coupon: random.pick(coupons).id }];
    },
  },
  {
    name: 'automatic tax',
    modes: SELLING,
    add({ params }) {
      params.automatic_tax = { enabled: true };
    },
  },
  {
    name: 'trial',
    modes: ['subscription'],
    add({ random, params, now }) {
      const days = random.integer(4, 90);
      params.subscription_data = oneIn(random, 3)
        ? { trial_end: now + days * DAY_SECONDS }
        : { trial_period_days: days };
    },
  },
  {
    name: 'no card for a trial',
    modes: ['subscription'],
    // The first two could put a one-time price on the page, and the others need the card form.
    excludes: ['several items', 'optional items', 'hidden reuse notice', 'offer to save the card'],
    fits: ({ params: { subscription_data: data } }) => Boolean(data?.trial_end ?? data?.trial_period_days),
    add({ params }) {
      params.payment_method_collection = 'if_required';
    },
  },
  {
    name: 'billing anchor',
    modes: ['subscription'],
    excludes: ['trial'],
    add(draft) {
      const { random, params, shelf, now } = draft;
      const { interval = 'month', interval_count: count = 1 } = shelf.recurring ?? {};
      const periodDays = FEWEST_DAYS[interval] * count;
      // Far enough ahead that the prorated amount can be charged.
      const days = random.integer(Math.ceil(periodDays / 5), periodDays - 1);
      params.subscription_data = {
        billing_cycle_anchor: now + days * DAY_SECONDS,
        ...(!hasOneTimePrice(draft) && oneIn(random, 2) && { proration_behavior: 'none' }),
      };
    },
  },
  {
    name: 'future use',
    modes: ['payment'],
    add({ random, params }) {
      params.payment_intent_data = {
        setup_future_usage: random.pick(['on_session', 'off_session'] as const),
      };
    },
  },
  {
    // In payment mode Stripe would want a customer as well.
    name: 'offer to save the card',
    modes: ['subscription'],
    add({ params }) {
      params.saved_payment_method_options = { payment_method_save: 'enabled' };
    },
  },
  {
    // In payment mode it would only undo `future use`.
    name: 'hidden reuse notice',
    modes: ['subscription', 'setup'],
    add({ params }) {
      params.consent_collection = {
        ...params.consent_collection,
        payment_method_reuse_agreement: { position: 'hidden' },
      };
    },
  },
];

function methodsFor({ params, shelf: { currency } }: Draft): string[] {
  const oneTime = params.mode === 'payment' ? ONE_TIME_METHODS[currency] : undefined;
  return [...(REUSABLE_METHODS[currency] ?? []), ...(oneTime ?? [])];
}
