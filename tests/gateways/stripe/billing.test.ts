import type Stripe from 'stripe';
import { describe, expect, test } from 'vitest';
import { itemOf, secondOf, startBilling } from './billing-world.js';
import { failureOf, idsOf } from './world.js';

describe('starting', () => {
  test('a first payment that fails leaves it incomplete for 23 hours, or makes nothing', async () => {
    const { stripe, subscribe, addCard, goTo, latestInvoice, statusOf } = await startBilling();
    const default_payment_method = await addCard('chargeCustomerFail');
    const strict = subscribe({ default_payment_method, payment_behavior: 'error_if_incomplete' });
    expect(await failureOf(strict)).toMatchObject({ statusCode: 402, code: 'card_declined' });
    expect((await stripe.subscriptions.list({ status: 'all' })).data).toEqual([]);

    const { id } = await subscribe({ default_payment_method });
    goTo('2027-04-01T22:59');
    expect(await statusOf(id)).toBe('incomplete');
    goTo('2027-04-01T23:00');
    expect(await statusOf(id)).toBe('incomplete_expired');
    expect((await latestInvoice(id)).status).toBe('void');
    expect((await stripe.paymentIntents.list()).data).toMatchObject([{ status: 'canceled' }]);
  });

  test("default_incomplete is paid through the invoice's secret, and can save the card for renewals", async () => {
    const { stripe, subscribe, goTo, statusOf, moved } = await startBilling();
    const { id: customer } = await stripe.customers.create();
    expect((await failureOf(subscribe({ customer }))).code).toBe('resource_missing');
    const { id, latest_invoice } = await subscribe({
      customer,
      payment_behavior: 'default_incomplete',
      payment_settings: { save_default_payment_method: 'on_subscription' },
      expand: ['latest_invoice.confirmation_secret'],
    });
    const [intent = ''] =
      (latest_invoice as Stripe.Invoice).confirmation_secret?.client_secret.split('_secret_') ?? [];
    for (const meddling of [
      () => stripe.paymentIntents.update(intent, { amount: 50 }),
      () => stripe.paymentIntents.cancel(intent),
    ])
      expect((await failureOf(meddling())).code).toBe('payment_intent_unexpected_state');
    await stripe.paymentIntents.confirm(intent, { payment_method: 'pm_card_visa' });
    goTo('2027-05-02');
    expect(await statusOf(id)).toBe('active');
    expect(moved()).toEqual([1000, 1000]);
  });

  test.each([
    ['cancel', 'canceled'],
    ['pause', 'paused'],
    ['create_invoice', 'past_due'],
  ] as const)('a trial without a card that is set to %s ends %s', async (missing_payment_method, status) => {
    const { stripe, subscribe, goTo, statusOf, eventTypes } = await startBilling();
    const { id } = await subscribe({
      customer: (await stripe.customers.create()).id,
      trial_period_days: 7,
      trial_settings: { end_behavior: { missing_payment_method } },
    });
    goTo('2027-04-05');
    expect((await eventTypes()).at(-1)).toBe('customer.subscription.trial_will_end');
    expect(await statusOf(id)).toBe('trialing');
    goTo('2027-04-09');
    expect(await statusOf(id)).toBe(status);
  });

  test('a trial that is ended early is billed at once, and not again at its old end', async () => {
    const { stripe, subscribe, goTo, moved } = await startBilling();
    const { id } = await subscribe({ trial_period_days: 14 });
    goTo('2027-04-03');
    const ended = await stripe.subscriptions.update(id, { trial_end: 'now' });
    expect([ended.status, itemOf(ended).current_period_end]).toEqual(['active', secondOf('2027-05-03')]);
    goTo('2027-05-02');
    expect(moved()).toEqual([1000]);
  });

  test.each([
    ['create_prorations', [333, 1000]],
    ['none', [1000]],
  ] as const)('the time until an anchor, with %s', async (proration_behavior, expected) => {
    const { subscribe, goTo, moved } = await startBilling('2027-04-21');
    await subscribe({ billing_cycle_anchor: secondOf('2027-05-01'), proration_behavior });
    goTo('2027-05-02');
    expect(moved()).toEqual(expected);
  });

  test.each([
    [{ duration: 'once' }, [750, 1000, 1000]],
    [{ duration: 'repeating', duration_in_months: 2 }, [750, 750, 1000]],
    [{ duration: 'forever' }, [750, 750, 750]],
  ] as const)('a coupon of %o', async (duration, expected) => {
    const { stripe, subscribe, goTo, moved } = await startBilling();
    const { id: coupon } = await stripe.coupons.create({ percent_off: 25, ...duration });
    const { latest_invoice } = await subscribe({
      discounts: [{ coupon }],
      expand: ['latest_invoice.discounts'],
    });
    expect(latest_invoice).toMatchObject({ discounts: [{ source: { coupon } }] });
    goTo('2027-06-02');
    expect(moved()).toEqual(expected);
    expect((await stripe.coupons.retrieve(coupon)).times_redeemed).toBe(1);
  });

  test('what is wrong or not simulated is refused, and leaves nothing behind', async () => {
    const { stripe, price, subscribe, addPrice, moved } = await startBilling();
    const refusals: [Partial<Stripe.SubscriptionCreateParams>, RegExp][] = [
      [{ items: [{ price }, { price }] }, /same price/],
      [{ items: [{ price, quantity: 999_999 }] }, /largest payment/],
      [{ items: [{ price }, { price: await addPrice(9000, 'year') }] }, /not simulated/],
      [{ trial_end: 1 }, /trial_end must be/],
      [{ collection_method: 'send_invoice' }, /not simulated/],
      [{ automatic_tax: { enabled: true } }, /not simulated/],
      [{ cancel_at: secondOf('2028-01-01') }, /not simulated/],
    ];
    for (const [params, message] of refusals)
      expect((await failureOf(subscribe(params))).message).toMatch(message);
    expect([(await stripe.invoices.list()).data, moved()]).toEqual([[], []]);
  });
});

describe('Checkout', () => {
  const HOSTED = { mode: 'subscription', success_url: 'http://127.0.0.1/thanks' } as const;

  test('makes a subscription only once paid, whose created and updated events share a second', async () => {
    const { gateway, stripe, price, goTo, moved } = await startBilling();
    const setUp = { currency: 'usd', unit_amount: 500, product_data: { name: 'Set-up' } };
    const { id } = await stripe.checkout.sessions.create({
      ...HOSTED,
      line_items: [
        { price, quantity: 2 },
        { price_data: setUp, quantity: 1 },
      ],
      metadata: { on: 'session' },
      subscription_data: { metadata: { team: 'a' } },
    });
    expect(gateway.buyer.pay(id, 'pm_card_chargeDeclined').ok).toBe(false);
    gateway.buyer.pay(id, 'pm_card_threeDSecure2Required');
    expect((await stripe.subscriptions.list({ status: 'all' })).data).toEqual([]);
    gateway.buyer.pay(id);

    const session = await stripe.checkout.sessions.retrieve(id, { expand: ['subscription', 'invoice'] });
    expect(session).toMatchObject({
      status: 'complete',
      payment_status: 'paid',
      payment_intent: null,
      invoice: { status: 'paid', amount_paid: 2500, billing_reason: 'subscription_create' },
    });
    expect((session.subscription as Stripe.Subscription).metadata).toEqual({ team: 'a' });
    const { data } = await stripe.events.list({ type: 'customer.subscription.*' });
    const created = secondOf('2027-04-01');
    expect(data).toMatchObject([
      {
        type: 'customer.subscription.updated',
        created,
        data: { object: { status: 'active' }, previous_attributes: { status: 'incomplete' } },
      },
      { type: 'customer.subscription.created', created, data: { object: { status: 'incomplete' } } },
    ]);
    goTo('2027-05-02');
    expect(moved()).toEqual([2500, 2000]);
  });

  test.each([
    [{ trial_period_days: 10 }, 'no_payment_required', [800]],
    [{ billing_cycle_anchor: secondOf('2027-04-16') }, 'paid', [400, 1000]],
    [
      { billing_cycle_anchor: secondOf('2027-04-16'), proration_behavior: 'none' },
      'no_payment_required',
      [800],
    ],
  ] as const)('with %o and a coupon for one invoice', async (subscription_data, paymentStatus, expected) => {
    const { gateway, stripe, price, goTo, moved } = await startBilling();
    const { id: coupon } = await stripe.coupons.create({ percent_off: 20 });
    const line_items = [{ price, quantity: 1 }];
    const { id } = await stripe.checkout.sessions.create({
      ...HOSTED,
      line_items,
      subscription_data,
      discounts: [{ coupon }],
    });
    gateway.buyer.pay(id);
    expect((await stripe.checkout.sessions.retrieve(id)).payment_status).toBe(paymentStatus);
    goTo('2027-04-17');
    expect(moved()).toEqual(expected);
    expect((await stripe.coupons.retrieve(coupon)).times_redeemed).toBe(1);
  });
});

test('a test clock moves only its own customers, by at most two periods', async () => {
  const { stripe, subscribe, latestInvoice, statusOf, moved } = await startBilling();
  const { testClocks } = stripe.testHelpers;
  const clock = await testClocks.create({ frozen_time: secondOf('2030-01-15') });
  const { id: customer } = await stripe.customers.create({ test_clock: clock.id, source: 'tok_visa' });
  const [inside, outside] = [await subscribe({ customer }), await subscribe()];
  const advance = (time: string) => testClocks.advance(clock.id, { frozen_time: secondOf(time) });
  for (const time of ['2030-01-15', '2030-03-16'])
    expect((await failureOf(advance(time))).param).toBe('frozen_time');

  expect((await advance('2030-02-16')).status).toBe('advancing');
  expect(await testClocks.retrieve(clock.id)).toMatchObject({
    status: 'ready',
    frozen_time: secondOf('2030-02-16'),
  });
  expect(await latestInvoice(inside.id)).toMatchObject({ status: 'paid', created: secondOf('2030-02-15') });
  expect(moved()).toEqual([1000, 1000, 1000]);
  expect(idsOf(await stripe.subscriptions.list())).toEqual([outside.id]);
  await testClocks.del(clock.id);
  expect(await statusOf(inside.id)).toBe('canceled');
});
