import Stripe from 'stripe';
import { expect, onTestFinished, test } from 'vitest';
import { startStripeGateway } from '../../../src/gateways/index.js';
import type { Entries, Visit } from '../../../src/gateways/stripe/checkout/visit.js';
import { findVisit } from '../../../src/gateways/stripe/checkout/visits.js';
import { publicRoutes } from '../../../src/gateways/stripe/routes.js';
import { createSimulation } from '../../../src/gateways/stripe/simulation.js';

type Params = Stripe.Checkout.SessionCreateParams;

const DAY = 86_400;
const MUG = { currency: 'usd', unit_amount: 2000, product_data: { name: 'Mug' } };
const PAYMENT: Params = {
  mode: 'payment',
  success_url: 'http://127.0.0.1/done/{CHECKOUT_SESSION_ID}',
  line_items: [{ price_data: MUG, quantity: 1 }],
};
const WEEKLY: Params = {
  ...PAYMENT,
  mode: 'subscription',
  line_items: [{ price_data: { ...MUG, unit_amount: 700, recurring: { interval: 'week' } }, quantity: 1 }],
};
const HOME = {
  name: 'Ada',
  country: 'DE',
  line1: 'Weg 1',
  line2: '',
  city: 'Bonn',
  state: '',
  postalCode: '53111',
};

function entries(number = '4242424242424242', others: Partial<Entries> = {}): Entries {
  return {
    email: 'ada@example.com',
    phone: '',
    shipping: HOME,
    billing: HOME,
    customFields: [],
    method: 'card',
    card: { number, expiry: `12 / ${new Date().getFullYear() + 2}`, cvc: '123' },
    business: null,
    acceptsMarketing: false,
    acceptsTerms: false,
    savesCard: false,
    ...others,
  };
}

async function startShop() {
  let origin = '';
  const simulation = createSimulation({}, () => origin);
  const { core } = simulation;
  onTestFinished(() => core.close());
  const listener = await core.listen(0, publicRoutes(simulation));
  origin = listener.url;
  const stripe = new Stripe(simulation.accounts.secretKey, {
    host: '127.0.0.1',
    port: listener.port,
    protocol: 'http',
  });
  const { sessions } = stripe.checkout;
  const open = async (params: Params): Promise<{ id: string; visit: Visit }> => {
    const { id, url, client_secret } = await sessions.create(params);
    const visit = findVisit(simulation, client_secret ?? url?.replace(`${origin}/c/pay/`, '') ?? '');
    if (!visit) throw new Error('The session has no page.');
    return { id, visit };
  };
  const view = async (params: Params) => (await open(params)).visit.view();
  const events = async () => (await stripe.events.list({ limit: 100 })).data.map(({ type }) => type);
  return { stripe, sessions, open, view, events, clock: core.clock };
}

test('a session is listed, pages its line items, and expires by request or by the clock', async () => {
  const { sessions, open, events, clock } = await startShop();
  const first = await open({
    ...PAYMENT,
    line_items: [1, 2].map((quantity) => ({ price_data: MUG, quantity })),
  });
  const second = await open(PAYMENT);
  const items = await sessions
    .listLineItems(first.id, { limit: 1, expand: ['data.price.product'] })
    .autoPagingToArray({ limit: 5 });
  expect(items).toMatchObject([
    { amount_total: 2000, price: { product: { name: 'Mug' } } },
    { amount_total: 4000 },
  ]);
  expect(await sessions.expire(first.id)).toMatchObject({ status: 'expired', url: null });
  await expect(sessions.expire(first.id)).rejects.toThrow('only an open session');
  expect((await sessions.list({ status: 'open' })).data).toMatchObject([{ id: second.id }]);
  clock.advance(DAY * 1000);
  expect(second.visit.submit(entries())).toMatchObject({ problems: [{ reason: 'not-open' }] });
  expect(await events()).toEqual(['checkout.session.expired', 'checkout.session.expired']);
});

test('parameters that do not go together are refused, and leave nothing behind', async () => {
  const { stripe, sessions } = await startShop();
  const breaches: [Params, string][] = [
    [{ ...PAYMENT, line_items: undefined }, 'line_items'],
    [{ ...PAYMENT, mode: 'subscription' }, 'line_items'],
    [{ ...WEEKLY, mode: 'payment' }, 'line_items[0]'],
    [{ ...PAYMENT, currency: 'eur' }, 'line_items[0]'],
    [{ ...PAYMENT, ui_mode: 'embedded_page' }, 'success_url'],
    [{ ...PAYMENT, ui_mode: 'elements' }, 'ui_mode'],
    [{ ...WEEKLY, customer_creation: 'always' }, 'customer_creation'],
    [{ ...PAYMENT, allow_promotion_codes: true, discounts: [{ coupon: 'any' }] }, 'allow_promotion_codes'],
    [
      { ...WEEKLY, subscription_data: { billing_cycle_anchor: 1 } },
      'subscription_data[billing_cycle_anchor]',
    ],
    [
      { ...WEEKLY, subscription_data: { billing_cycle_anchor_config: { day_of_month: 1 } } },
      'subscription_data[billing_cycle_anchor_config]',
    ],
    [{ mode: 'setup', success_url: PAYMENT.success_url }, 'currency'],
  ];
  for (const [params, param] of breaches) {
    await expect(sessions.create(params)).rejects.toMatchObject({ statusCode: 400, param });
  }
  expect((await stripe.prices.list()).data).toEqual([]);
});

test('each API version has its own names, and the gateway gives the view', async () => {
  const gateway = await startStripeGateway();
  onTestFinished(() => gateway.close());
  const create = (params: object, version?: string) =>
    gateway.call('POST', '/v1/checkout/sessions', params, { version }).body;
  const earlier = {
    mode: 'setup',
    ui_mode: 'embedded',
    redirect_on_completion: 'never',
    payment_method_types: ['klarna', 'card'],
  };
  const session = create(earlier, '2025-05-28.basil') as { id: string };
  expect(session).toMatchObject({ ui_mode: 'embedded', url: null });
  expect(gateway.checkoutView(session.id).form).toMatchObject({
    methods: ['card', 'klarna'],
    button: 'save',
  });
  expect(() => gateway.checkoutView(session.id, 'sk_test_other')).toThrow('not a Checkout Session');
  expect(create(earlier)).toMatchObject({ error: { param: 'payment_method_types' } });
  expect(create(earlier, '2026-03-25.dahlia')).toMatchObject({
    error: { message: expect.stringContaining('embedded_page') },
  });
});

test('equivalent spellings give equal views', async () => {
  const { stripe, view } = await startShop();
  const price = await stripe.prices.create({
    ...MUG,
    currency: 'eur',
    currency_options: { usd: { unit_amount: 2000 } },
  });
  const spelledOut = await view({
    ...PAYMENT,
    currency: 'usd',
    line_items: [{ price: price.id, quantity: 1, adjustable_quantity: { enabled: true, maximum: 1 } }],
    locale: 'auto',
    submit_type: 'pay',
    metadata: { order: '7' },
    automatic_tax: { enabled: false, liability: { type: 'self' } },
    managed_payments: { enabled: false },
    saved_payment_method_options: { allow_redisplay_filters: ['always'], payment_method_remove: 'disabled' },
    custom_text: { terms_of_service_acceptance: { message: 'Never shown' } },
    shipping_address_collection: { allowed_countries: ['US', 'DE', 'US'] },
  });
  expect(spelledOut).toEqual(
    await view({ ...PAYMENT, shipping_address_collection: { allowed_countries: ['DE', 'US'] } }),
  );
});

test('texts that are drawn alike give equal views', async () => {
  const { view } = await startShop();
  const withTerms = (message?: string) =>
    view({
      ...PAYMENT,
      consent_collection: { terms_of_service: 'required' },
      ...(message && { custom_text: { terms_of_service_acceptance: { message } } }),
    });
  expect(await withTerms('I accept the terms of service of Paygym Test Shop')).toEqual(await withTerms());
  expect(await withTerms(' Cafe\u0301\u00a0 ru\u200bles')).toEqual(await withTerms('Café rules'));
  expect(await withTerms('Cafe rules')).not.toEqual(await withTerms('Café rules'));
});

test('coupons of one name differ by their rate, even while nothing is due', async () => {
  const { stripe, view } = await startShop();
  for (const percentOff of [10, 15]) {
    const { id } = await stripe.coupons.create({ name: 'Welcome', percent_off: percentOff });
    const trial = { ...WEEKLY, subscription_data: { trial_period_days: 7 }, discounts: [{ coupon: id }] };
    expect((await view(trial)).summary?.discount).toMatchObject({ amountMinor: 0, percentOff });
  }
});

test('an anchor config gives the page of the anchor that it stands for', async () => {
  const gateway = await startStripeGateway({ frozenAt: Date.UTC(2027, 2, 10, 12) });
  onTestFinished(() => gateway.close());
  const view = (months: number, subscription_data: object) => {
    const recurring = months === 12 ? { interval: 'year' } : { interval: 'month', interval_count: months };
    const line_items = [{ price_data: { ...MUG, recurring }, quantity: 1 }];
    const { body } = gateway.call('POST', '/v1/checkout/sessions', {
      ...WEEKLY,
      line_items,
      subscription_data,
    });
    return gateway.checkoutView((body as { id: string }).id);
  };
  const cases: [months: number, config: object, day: string][] = [
    [1, { day_of_month: 25 }, '2027-03-25'],
    [1, { day_of_month: 1 }, '2027-04-01'],
    [1, { day_of_month: 10 }, '2027-04-10'],
    [1, { day_of_month: 10, hour: 9 }, '2027-04-10'],
    [1, { day_of_month: 20, month: 8 }, '2027-03-20'],
    [3, { day_of_month: 31, month: 7 }, '2027-04-30'],
    [12, { day_of_month: 31, month: 2 }, '2028-02-29'],
    [12, { day_of_month: 5, month: 3 }, '2028-03-05'],
  ];
  for (const [months, config, day] of cases) {
    expect(view(months, { billing_cycle_anchor_config: config }), day).toEqual(
      view(months, { billing_cycle_anchor: Date.parse(day) / 1000 }),
    );
  }
});

test('trials and anchors decide what is due today', async () => {
  const { view, open, clock } = await startShop();
  // Just after midnight, so that the day cannot turn during the test.
  clock.advance(DAY * 1000 - (clock.now() % (DAY * 1000)));
  const later = Math.floor(clock.now() / 1000) + 3 * DAY + 3600;
  const starting = (subscription_data: Params['subscription_data']) => view({ ...WEEKLY, subscription_data });
  const trial = await starting({ trial_period_days: 3 });
  expect(trial).toMatchObject({ summary: { dueTodayMinor: 0 }, form: { button: 'start-trial' } });
  expect(await starting({ trial_end: later })).toEqual(trial);
  expect((await starting({ billing_cycle_anchor: later })).summary).toMatchObject({
    dueTodayMinor: 300,
    recurring: { amountMinor: 700 },
  });
  expect(
    (await starting({ billing_cycle_anchor: later, proration_behavior: 'none' })).summary?.dueTodayMinor,
  ).toBe(0);
  expect((await open(WEEKLY)).visit.submit(entries()).kind).toBe('complete');
  const taxed = await open({ ...WEEKLY, automatic_tax: { enabled: true } });
  expect(taxed.visit.submit(entries())).toMatchObject({
    problems: [{ reason: 'not-simulated' }],
  });
});

test('a buyer changes the order, is declined, and then pays for it once', async () => {
  const { stripe, sessions, open, events } = await startShop();
  const coupon = await stripe.coupons.create({ percent_off: 10, max_redemptions: 1 });
  await stripe.promotionCodes.create({ promotion: { type: 'coupon', coupon: coupon.id }, code: 'TEN' });
  const extra = await stripe.prices.create({ ...MUG, unit_amount: 1000 });
  const { id, visit } = await open({
    ...PAYMENT,
    line_items: [{ price_data: MUG, quantity: 1, adjustable_quantity: { enabled: true, maximum: 3 } }],
    optional_items: [{ price: extra.id, quantity: 1 }],
    shipping_options: [
      { shipping_rate_data: { display_name: 'Post', fixed_amount: { amount: 500, currency: 'usd' } } },
    ],
    custom_fields: [{ key: 'floor', type: 'numeric', label: { type: 'custom', custom: 'Floor' } }],
    allow_promotion_codes: true,
    automatic_tax: { enabled: true },
    customer_creation: 'always',
    payment_intent_data: { metadata: { order: '7' } },
  });
  expect(visit.change({ kind: 'item-quantity', index: 0, quantity: 4 })).toMatchObject({ field: 'quantity' });
  visit.change({ kind: 'item-quantity', index: 0, quantity: 2 });
  visit.change({ kind: 'offer-quantity', index: 0, quantity: 1 });
  visit.change({ kind: 'promotion-code', code: 'ten' });
  expect(visit.view().summary).toMatchObject({
    dueTodayMinor: 5000,
    tax: { amountMinor: 'awaiting-address' },
  });
  expect(visit.submit(entries())).toMatchObject({
    problems: [{ field: 'customFields.0', reason: 'required' }],
  });
  const answered = { customFields: ['3'] };
  expect(visit.submit(entries('4000000000000002', answered))).toMatchObject({
    problems: [{ reason: 'declined' }],
  });
  expect(visit.submit(entries(undefined, answered))).toEqual({
    kind: 'complete',
    redirectUrl: `http://127.0.0.1/done/${id}`,
  });
  expect(await sessions.retrieve(id, { expand: ['payment_intent', 'customer', 'line_items'] })).toMatchObject(
    {
      payment_status: 'paid',
      amount_total: 5950,
      custom_fields: [{ numeric: { value: '3' } }],
      customer: { email: 'ada@example.com' },
      line_items: { data: [{ quantity: 2 }, { quantity: 1 }] },
      payment_intent: { amount_received: 5950, metadata: { order: '7' } },
    },
  );
  expect((await stripe.paymentIntents.list()).data).toHaveLength(1);
  expect((await stripe.coupons.retrieve(coupon.id)).valid).toBe(false);
  expect((await events())[0]).toBe('checkout.session.completed');
});

test('a setup session completes once the buyer has passed 3D Secure', async () => {
  const { stripe, open } = await startShop();
  const customer = await stripe.customers.create();
  const { visit } = await open({
    mode: 'setup',
    currency: 'usd',
    customer: customer.id,
    ui_mode: 'embedded_page',
    redirect_on_completion: 'never',
  });
  const answer = async (value: string): Promise<string | null> => {
    const submission = visit.submit(entries('4000000000003220'));
    if (submission.kind !== 'challenge') throw new Error('The card was not challenged.');
    const reply = await fetch(submission.url, {
      method: 'POST',
      body: `answer=${value}`,
      redirect: 'manual',
    });
    return reply.headers.get('location');
  };
  expect(await answer('fail')).toContain('/c/pay/');
  expect(visit.status).toBe('open');
  await answer('pass');
  expect(visit.status).toBe('complete');
  expect((await stripe.customers.listPaymentMethods(customer.id)).data).toHaveLength(1);
});

test("a session's intent cannot be confirmed or repriced through the API", async () => {
  const { stripe, sessions, open } = await startShop();
  const { id, visit } = await open(PAYMENT);
  visit.submit(entries('4000000000000002'));
  const intentId = String((await sessions.retrieve(id)).payment_intent);
  expect((await stripe.paymentIntents.retrieve(intentId)).status).toBe('requires_payment_method');

  const confirmation = { payment_method: 'pm_card_visa', return_url: 'http://127.0.0.1/back' };
  await expect(stripe.paymentIntents.confirm(intentId, confirmation)).rejects.toMatchObject({
    statusCode: 400,
  });
  await expect(stripe.paymentIntents.update(intentId, { amount: 100 })).rejects.toMatchObject({
    statusCode: 400,
  });
  expect(visit.status).toBe('open');
});
