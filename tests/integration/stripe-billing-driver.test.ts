// The Stripe Billing driver, against the official SDK playing an app that is unlike the references.
import { CheckFailure } from 'paygym';
import Stripe from 'stripe';
import { expect, onTestFinished, test } from 'vitest';
import { stripeBilling } from '../../suites/integration/drivers/stripe-billing.js';
import { startReceiver } from '../gateways/stripe/world.js';

async function subscribed(metadata: Stripe.MetadataParam = {}) {
  const { origin, port } = new URL((await startReceiver()).url);
  const driver = await stripeBilling.gatewayMaker(1)((candidate) => candidate === Number(port));
  onTestFinished(() => driver.close());
  driver.connectApp?.(origin);
  const sdk = new Stripe(driver.env.STRIPE_API_KEY ?? '', {
    host: '127.0.0.1',
    port: driver.port,
    protocol: 'http',
  });
  const { id: customer } = await sdk.customers.create();
  const { id: price } = await sdk.prices.create({
    currency: 'cny',
    unit_amount: 5000,
    lookup_key: 'fleet',
    recurring: { interval: 'month' },
    product_data: { name: 'Fleet' },
  });
  const subscribe = async (): Promise<string> => {
    const line_items = [{ price, quantity: 1 }];
    const terms = { customer, line_items, metadata, success_url: origin };
    const { id } = await sdk.checkout.sessions.create({ mode: 'subscription', ...terms });
    expect(driver.pay(id)).toBe(true);
    return id;
  };
  return { driver, sdk, customer, price, subscribe, id: await subscribe() };
}

test('an invoice that names only the customer is a bill of the subscription that they then had', async () => {
  const { driver, sdk, customer, subscribe, id } = await subscribed();
  await sdk.invoiceItems.create({ customer, currency: 'cny', amount: 1200 });
  const invoice = await sdk.invoices.create({ customer, pending_invoice_items_behavior: 'include' });
  const cards = await sdk.paymentMethods.list({ customer });
  await sdk.invoices.pay(invoice.id, { payment_method: cards.data[0]?.id ?? '' });
  driver.cancel(id);
  driver.advanceClock(60_000);
  const later = await subscribe();

  expect(driver.subscription(id)?.bills).toMatchObject([
    { kind: 'month', keptMinor: 5000 },
    { id: invoice.id, kind: 'change', keptMinor: 1200 },
  ]);
  expect(driver.subscription(later)?.bills).toMatchObject([{ kind: 'month' }]);
  expect(driver.events([id]).filter(({ type }) => type === 'invoice.paid')).toHaveLength(2);
});

test('another installation has the labels that the same code would make, even once the price is archived', async () => {
  const { driver, sdk, price, id } = await subscribed({ team: 'team-12', own: 'team-12-8f3a' });
  await sdk.prices.update(price, { active: false });
  const twin = await sdk.checkout.sessions.retrieve(driver.imitate(id, ['12']));
  expect(twin).toMatchObject({ amount_total: 5000, metadata: { team: 'team-12', own: 'another' } });
});

test('an app that deletes its webhook endpoint fails, and does not break the grader', async () => {
  const { driver, sdk, id } = await subscribed();
  const endpoint = (await sdk.webhookEndpoints.list()).data[0]?.id ?? '';
  await sdk.webhookEndpoints.del(endpoint);
  expect(await driver.events([id])[0]?.send()).toHaveProperty('answer');
  expect(() => driver.forge(id, 'paid', 'unsigned')).toThrow(CheckFailure);
});

test('the practice docs tell how to see a renewal fail', async () => {
  const { driver, sdk, price } = await subscribed();
  const clock = await sdk.testHelpers.testClocks.create({ frozen_time: Math.floor(driver.now() / 1000) });
  const { id: customer } = await sdk.customers.create({ test_clock: clock.id });
  const terms = { customer, line_items: [{ price, quantity: 1 }], success_url: 'http://127.0.0.1/' };
  const { id } = await sdk.checkout.sessions.create({ mode: 'subscription', ...terms });
  driver.pay(id);
  const { id: subscription = '', renewsAt = 0 } = driver.subscription(id) ?? {};
  const card = await sdk.paymentMethods.attach('pm_card_chargeCustomerFail', { customer });
  await sdk.subscriptions.update(subscription, { default_payment_method: card.id });
  await sdk.testHelpers.testClocks.advance(clock.id, { frozen_time: renewsAt / 1000 + 7200 });
  expect(await sdk.subscriptions.retrieve(subscription)).toMatchObject({ status: 'past_due' });
});
