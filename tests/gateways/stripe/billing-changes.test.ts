import type Stripe from 'stripe';
import { expect, test } from 'vitest';
import { amountsOf, BASIL, itemOf, secondOf, startBilling } from './billing-world.js';
import { createSdk, failureOf } from './world.js';

test('more seats are prorated onto the next invoice, as the preview says', async () => {
  const { stripe, subscribe, goTo, latestInvoice, moved } = await startBilling();
  const subscription = await subscribe();
  const items = [{ id: itemOf(subscription).id, quantity: 3 }];
  goTo('2027-04-11');
  const preview = await stripe.invoices.createPreview({
    subscription: subscription.id,
    subscription_details: { items },
  });
  expect((await stripe.invoiceItems.list()).data).toEqual([]);
  await stripe.subscriptions.update(subscription.id, { items });
  expect(moved()).toEqual([1000]);
  goTo('2027-05-02');
  expect(amountsOf(preview)).toEqual([-667, 2000, 3000]);
  expect(amountsOf(await latestInvoice(subscription.id))).toEqual(amountsOf(preview));
  expect(moved()).toEqual([1000, preview.amount_due]);
});

test("a downgrade's credit goes to the balance, and pays for later invoices", async () => {
  const { stripe, customer, price, subscribe, goTo, moved } = await startBilling();
  const subscription = await subscribe({ items: [{ price, quantity: 4 }] });
  goTo('2027-04-16');
  await stripe.subscriptionItems.update(itemOf(subscription).id, {
    quantity: 1,
    proration_behavior: 'always_invoice',
  });
  expect(await stripe.customers.retrieve(customer)).toMatchObject({ balance: -1500 });
  goTo('2027-06-02');
  expect(moved()).toEqual([4000, 500]);
});

test('an entry without an id adds an item, and a new price resets the quantity', async () => {
  const { stripe, price, subscribe, addPrice } = await startBilling();
  const subscription = await subscribe({ items: [{ price, quantity: 4 }] });
  const items = [
    { id: itemOf(subscription).id, price: await addPrice(2000) },
    { price: await addPrice(500) },
  ];
  const updated = await stripe.subscriptions.update(subscription.id, {
    items,
    expand: ['items.data.price.product'],
  });
  expect(updated.items.data).toMatchObject([
    { quantity: 1, price: { product: { name: 'Rota' } } },
    { quantity: 1 },
  ]);
  await stripe.subscriptionItems.del(itemOf(updated).id);
  const { data } = await stripe.subscriptionItems.list({ subscription: subscription.id });
  expect(data).toMatchObject([{ price: { unit_amount: 500 } }]);
  expect((await failureOf(stripe.subscriptionItems.del(data[0]?.id ?? ''))).statusCode).toBe(400);
});

test('another interval starts a new period at once', async () => {
  const { stripe, subscribe, addPrice, goTo, moved } = await startBilling();
  const subscription = await subscribe();
  goTo('2027-04-16');
  const items = [{ id: itemOf(subscription).id, price: await addPrice(9000, 'year') }];
  await stripe.subscriptions.update(subscription.id, { items });
  goTo('2028-04-17');
  expect(moved()).toEqual([1000, 8500, 9000]);
});

test.each([
  ['flexible', {}, [-1500, 2000]],
  ['classic', BASIL, [-500, 2000]],
])('after a change without proration, a credit in %s mode', async (type, version, expected) => {
  const { gateway, customer, price, goTo, latestInvoice } = await startBilling();
  const { subscriptions } = createSdk(gateway, version);
  const subscription = await subscriptions.create({ customer, items: [{ price, quantity: 3 }] });
  const { id } = itemOf(subscription);
  goTo('2027-04-16');
  await subscriptions.update(subscription.id, { items: [{ id, quantity: 1 }], proration_behavior: 'none' });
  await subscriptions.update(subscription.id, {
    items: [{ id, quantity: 4 }],
    proration_behavior: 'always_invoice',
  });
  expect([subscription.billing_mode.type, amountsOf(await latestInvoice(subscription.id))]).toEqual([
    type,
    expected,
  ]);
});

test.each([
  ['allow_incomplete', 'past_due', 2],
  ['default_incomplete', 'past_due', 2],
  ['error_if_incomplete', 'active', 1],
  ['pending_if_incomplete', 'active', 1],
] as const)(
  'an unpaid upgrade with %s leaves it %s with %i seats',
  async (payment_behavior, status, quantity) => {
    const { gateway, stripe, customer, subscribe, moved } = await startBilling();
    const subscription = await subscribe();
    gateway.buyer.setFunds(customer, false);
    const items = [{ id: itemOf(subscription).id, quantity: 2 }];
    const update = stripe.subscriptions.update(subscription.id, {
      items,
      payment_behavior,
      proration_behavior: 'always_invoice',
    });
    if (payment_behavior === 'error_if_incomplete') expect((await failureOf(update)).statusCode).toBe(402);
    else expect((await update).status).toBe(status);
    expect(await stripe.subscriptions.retrieve(subscription.id)).toMatchObject({
      status,
      items: { data: [{ quantity }] },
    });
    expect(moved()).toEqual([1000]);
  },
);

test('a pending update expires unpaid, and applies once paid', async () => {
  const { gateway, stripe, customer, subscribe, goTo, latestInvoice, eventTypes } = await startBilling();
  const subscription = await subscribe();
  const upgrade = () =>
    stripe.subscriptions.update(subscription.id, {
      items: [{ id: itemOf(subscription).id, quantity: 2 }],
      metadata: { plan: 'duo' },
      payment_behavior: 'pending_if_incomplete',
      proration_behavior: 'always_invoice',
    });
  gateway.buyer.setFunds(customer, false);
  expect(await upgrade()).toMatchObject({
    metadata: {},
    pending_update: { expires_at: secondOf('2027-04-01T23:00') },
  });
  goTo('2027-04-02');
  expect((await eventTypes()).at(-1)).toBe('customer.subscription.pending_update_expired');
  expect((await latestInvoice(subscription.id)).status).toBe('void');

  await upgrade();
  gateway.buyer.setFunds(customer, true);
  await stripe.invoices.pay((await latestInvoice(subscription.id)).id);
  expect(await stripe.subscriptions.retrieve(subscription.id)).toMatchObject({
    metadata: { plan: 'duo' },
    pending_update: null,
    items: { data: [{ quantity: 2 }] },
  });
  expect(await eventTypes()).toContain('customer.subscription.pending_update_applied');
});

test('a fault can name one subscription, and an upgrade whose reply is lost is charged once', async () => {
  const { gateway, stripe, subscribe, moved } = await startBilling();
  const [struck, spared] = [await subscribe(), await subscribe()];
  const fault = { kind: 'lost-reply', as: 'system-error' } as const;
  gateway.faults.add({ operation: 'subscriptions.update', subject: struck.id, times: 1, fault });
  const upgrade = (subscription: Stripe.Subscription) =>
    stripe.subscriptions.update(subscription.id, {
      items: [{ id: itemOf(subscription).id, quantity: 3 }],
      proration_behavior: 'always_invoice',
    });
  await upgrade(spared);
  expect((await failureOf(upgrade(struck))).statusCode).toBe(500);
  await upgrade(struck);
  expect(moved()).toEqual([1000, 1000, 2000, 2000]);
});
