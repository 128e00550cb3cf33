import { afterAll, beforeAll, expect, test } from 'vitest';
import { PRODUCTS } from '../../suites/checkout/catalogue.js';
import { DAY_SECONDS, FROZEN_AT, type SessionParams } from '../../suites/checkout/challenge.js';
import { GENERATED_NAMES, generateChallenges } from '../../suites/checkout/generated/index.js';
import { amountOf } from '../../suites/checkout/generated/shelf.js';
import { type StockedSimulator, startStockedSimulator } from '../../suites/checkout/simulator.js';

/** Late on the 31st, before the shortest month. */
const NOW = Date.UTC(2027, 0, 31, 23, 30) / 1000;
const SEEDS = Array.from({ length: 20 }, (_, seed) => generateChallenges(seed, NOW));
const EVERY_SESSION = SEEDS.flat().map(({ params }) => params);

/** Its type makes it complete. */
const PARAMETERS: Record<keyof SessionParams, string[]> = {
  mode: ['payment', 'subscription', 'setup'],
  line_items: ['price', 'product', 'product_data', 'description', 'recurring', 'minimum', 'maximum'],
  optional_items: ['adjustable_quantity'],
  currency: ['eur', 'gbp', 'jpy'],
  locale: ['de', 'fr', 'ja', 'ko', 'zh'],
  allowed_payment_method_types: ['card'],
  submit_type: ['book', 'donate'],
  allow_promotion_codes: [],
  discounts: ['paygym_friend', 'paygym_harvest'],
  automatic_tax: [],
  tax_id_collection: ['if_supported'],
  billing_address_collection: [],
  shipping_address_collection: [],
  shipping_options: ['minimum', 'maximum'],
  phone_number_collection: [],
  customer_email: [],
  custom_fields: [
    'text',
    'numeric',
    'dropdown',
    'optional',
    'minimum_length',
    'maximum_length',
    'default_value',
  ],
  custom_text: ['submit', 'after_submit', 'shipping_address', 'terms_of_service_acceptance'],
  consent_collection: ['promotions', 'terms_of_service', 'payment_method_reuse_agreement'],
  payment_intent_data: ['on_session', 'off_session'],
  saved_payment_method_options: [],
  payment_method_collection: [],
  subscription_data: ['trial_period_days', 'trial_end', 'billing_cycle_anchor', 'proration_behavior'],
};

let simulator: StockedSimulator;
beforeAll(async () => {
  simulator = await startStockedSimulator(NOW);
});
afterAll(() => simulator.close());

test('a seed gives the same challenges each time, with dates that follow the clock', () => {
  expect(generateChallenges(3, NOW)).toEqual(SEEDS[3]);
  expect(SEEDS[3]?.map(({ name }) => name)).toEqual(GENERATED_NAMES);
  const anchors = (now: number): number[] =>
    generateChallenges(3, now).flatMap(({ params }) => params.subscription_data?.billing_cycle_anchor ?? []);
  expect(anchors(FROZEN_AT)).not.toEqual([]);
  expect(anchors(FROZEN_AT + DAY_SECONDS)).toEqual(anchors(FROZEN_AT).map((second) => second + DAY_SECONDS));
});

test("the API accepts every challenge, and no two of a seed's pages are the same", () => {
  for (const challenges of SEEDS) {
    const pages = challenges.map(({ params }) => simulator.viewOf(params));
    expect(pages.filter((page) => 'refusal' in page)).toEqual([]);
    const views = pages.flatMap((page) => ('view' in page ? [page.view] : []));
    expect(new Set(views.map((view) => JSON.stringify(view))).size).toBe(30);
    // A prorated amount is charged too, though the API does not check it.
    const dues = views.map(({ summary }) => summary?.dueTodayMinor ?? 0);
    expect(dues.filter((dueMinor) => dueMinor > 0 && dueMinor < 100)).toEqual([]);
  }
});

test('every parameter is used, and harder challenges use more', () => {
  for (const [name, words] of Object.entries(PARAMETERS)) {
    const values = EVERY_SESSION.flatMap((params) => params[name as keyof SessionParams] ?? []);
    expect(values, name).not.toEqual([]);
    for (const word of words) expect(JSON.stringify(values), name).toContain(`"${word}"`);
  }
  const parameterCount = (grade: string): number =>
    SEEDS.flat()
      .filter(({ name }) => name.startsWith(grade))
      .flatMap(({ params }) => Object.keys(params)).length;
  expect(parameterCount('medium')).toBeGreaterThan(1.3 * parameterCount('easy'));
  expect(parameterCount('hard')).toBeGreaterThan(1.3 * parameterCount('medium'));
});

test('texts are plain, and an inline price is never one from the catalogue', () => {
  expect(JSON.stringify(EVERY_SESSION)).not.toMatch(/[^ -~]| {2}|[*`\\]|" | "/);
  const inline = EVERY_SESSION.flatMap(({ line_items = [] }) =>
    line_items.flatMap((line) => line.price_data ?? []),
  );
  const prices = PRODUCTS.flatMap((product) => product.prices);
  expect(inline.length).toBeGreaterThan(50);
  expect(
    inline.filter((data) => prices.some((price) => amountOf(price, data.currency) === data.unit_amount)),
  ).toEqual([]);
});
