// The Stripe driver, against the official SDK playing the app.
import { randomBytes } from 'node:crypto';
import Stripe from 'stripe';
import { expect, onTestFinished, test } from 'vitest';
import type { MadeUpNotification, Notification } from '../../suites/integration/drivers/gateway.js';
import { stripe as provider, stripeProvider } from '../../suites/integration/drivers/stripe.js';
import type { StripeForgery } from '../../suites/integration/drivers/stripe-abilities.js';
import { MissingCapability, needsFeature } from '../../suites/integration/scenarios/steps/capabilities.js';
import { THROWAWAY_STRIPE_KEY } from '../../suites/integration/throwaway-key.js';
import type { Note } from '../../suites/integration/world/notes.js';
import { failureOf, startReceiver } from '../gateways/stripe/world.js';

async function start(currency = 'usd') {
  const receiver = await startReceiver();
  const { origin, port, pathname } = new URL(receiver.url);
  const makeGateway = stripeProvider({ currency, webhookPath: pathname }).gatewayMaker(1);
  const driver = await makeGateway((candidate) => candidate === Number(port));
  onTestFinished(() => driver.close());
  driver.connectApp(origin);
  const { STRIPE_API_KEY: key = '', STRIPE_WEBHOOK_SECRET: secret = '' } = driver.env;
  const sdk = new Stripe(key, {
    host: '127.0.0.1',
    port: driver.port,
    protocol: 'http',
    maxNetworkRetries: 0,
  });
  const open = (unit_amount = 3000, more: Partial<Stripe.Checkout.SessionCreateParams> = {}) =>
    sdk.checkout.sessions.create({
      mode: 'payment',
      success_url: `${origin}/done?id={CHECKOUT_SESSION_ID}`,
      line_items: [{ quantity: 1, price_data: { currency, unit_amount, product_data: { name: 'Tea' } } }],
      metadata: { order: '7' },
      payment_intent_data: { metadata: { order: '7' } },
      ...more,
    });
  /** The events of a notification that the SDK accepts. */
  const verified = async (notification: Notification): Promise<Stripe.Event[]> => {
    await notification.send();
    const deliveries = receiver.deliveries.splice(0);
    expect(deliveries).not.toEqual([]);
    return deliveries.flatMap(({ body, signature }) => {
      try {
        return [sdk.webhooks.constructEvent(body, signature, secret)];
      } catch {
        return [];
      }
    });
  };
  const typesOf = async (notification: Notification) =>
    (await verified(notification)).map(({ type }) => type);
  return { driver, sdk, receiver, open, verified, typesOf };
}

test('a session is opened, paid, notified and refunded as one trade', async () => {
  const { driver, sdk, receiver, open, typesOf } = await start();
  const notes: Note[] = [];
  driver.narrate?.((note) => notes.push(note));
  const { id, url } = await open(3000, { phone_number_collection: { enabled: true } });
  const handoff = { url: url ?? '' };
  expect(driver.openCashier(handoff)).toMatchObject({ trade: { id, amountMinor: 3000, state: 'open' } });
  expect(driver.returnUrl(id)).toContain(`/done?id=${id}`);
  expect([driver.pay(id), driver.pay(id)]).toEqual([true, false]);
  expect(driver.openCashier(handoff)).toMatchObject({ opened: false, isClosed: false });
  expect(receiver.deliveries).toEqual([]);
  expect(await typesOf(driver.notification(id, 'payment'))).toEqual([
    'charge.succeeded',
    'payment_intent.succeeded',
    'checkout.session.completed',
  ]);

  const payment_intent = String((await sdk.checkout.sessions.retrieve(id)).payment_intent);
  for (const idempotencyKey of ['one', 'one', 'two'])
    await sdk.refunds.create({ payment_intent, amount: 500 }, { idempotencyKey });
  expect(driver.calls(id, 'refund').map(({ requestId }) => requestId)).toEqual(['one', 'one', 'two']);
  expect(driver.money(id)).toEqual({ paidMinor: 3000, refundedMinor: 1000 });
  receiver.status = 500;
  expect(await driver.notification(id, 'refund').send()).toEqual({
    acknowledged: false,
    answer: 'HTTP 500 "" to refund.created',
  });

  expect(new Set(notes.map(({ subject }) => subject))).toEqual(new Set([id]));
  const story = notes.map((note) => note.tell()?.text).join('\n');
  expect(story).toMatch(
    /checkout_sessions.create.*Pays \$30.00.*Sends checkout.session.completed.*Refunds \$5.00/s,
  );
  for (const fragment of driver.secretFragments) expect(story).not.toContain(fragment);
});

test("an intent's client secret is a hand-off, and nothing else that resembles one is", async () => {
  const { driver, sdk, open, typesOf } = await start('jpy');
  const { id, client_secret } = await sdk.paymentIntents.create({ amount: 1300, currency: 'jpy' });
  const dollars = await sdk.paymentIntents.create({ amount: 1300, currency: 'usd' });
  const { url } = await open();
  const wrong = [
    { clientSecret: `${id}_secret_x` },
    { clientSecret: dollars.client_secret ?? '' },
    { url: `${url}x` },
    { url: url?.replace('127.0.0.1', 'example.com') ?? '' },
    { qrCode: url ?? '' },
  ];
  for (const handoff of wrong) expect(driver.openCashier(handoff).opened).toBe(false);
  const handoff = { clientSecret: client_secret ?? '' };
  expect(driver.openCashier(handoff)).toMatchObject({ trade: { id, product: 'payment_intent' } });
  expect([driver.format(1300), driver.decimals]).toEqual(['1300 JPY', 0]);
  driver.expireAll();
  expect(driver.openCashier(handoff)).toMatchObject({ opened: false, isClosed: true });
  expect(await typesOf(driver.notification(id, 'closed'))).toEqual(['payment_intent.canceled']);
});

test('a fault strikes every way of asking about its trade, even by an intent made later, and no other trade', async () => {
  const { driver, sdk, open } = await start();
  const [{ id }, other] = [await open(), await open()];
  const fault = driver.inject(id, 'query', { kind: 'error', as: 'unavailable' });
  expect((await failureOf(sdk.checkout.sessions.list())).statusCode).toBe(503);
  driver.pay(id);
  await sdk.checkout.sessions.retrieve(other.id);
  const payment_intent = (await sdk.paymentIntents.list()).data[0]?.id ?? '';
  const charge = (await sdk.charges.list()).data[0]?.id ?? '';
  const queries = [
    () => sdk.checkout.sessions.retrieve(id),
    () => sdk.checkout.sessions.list({ payment_intent }),
    () => sdk.paymentIntents.retrieve(payment_intent),
    () => sdk.charges.retrieve(charge),
    () => sdk.charges.list({ payment_intent }),
  ];
  for (const query of queries) expect((await failureOf(query())).statusCode).toBe(503);
  expect(fault.hits).toBe(6);
  fault.remove();

  const lost = driver.inject(id, 'refund', { kind: 'lost-reply', as: 'http-error' });
  await failureOf(sdk.refunds.create({ charge, amount: 100 }));
  lost.remove();
  driver.inject(id, 'refund', { kind: 'declined' });
  expect((await failureOf(sdk.refunds.create({ charge }))).code).toBe('balance_insufficient');
  expect(driver.money(id).refundedMinor).toBe(100);
  driver.inject(id, 'refund-query', { kind: 'error', as: 'system-error' });
  expect((await failureOf(sdk.refunds.list({ charge }))).statusCode).toBe(500);
});

test('a session whose answer was lost is not a trade that the customer could pay', async () => {
  const { driver, open } = await start();
  const mark = { paymentCodes: [], amountMinor: 4321 };
  const fault = driver.injectAtStart(mark, { kind: 'lost-reply', as: 'system-error' });
  await open(3000);
  await failureOf(open(4321));
  fault.remove();
  const { id } = await open(4321);
  const started = driver.startedIds(mark);
  expect(started.map((startedId) => driver.trade(startedId)?.id)).toEqual([undefined, id]);
  expect(started.map((startedId) => driver.calls(startedId, 'start').length)).toEqual([1, 1]);
});

test('forged events fail verification, and validly signed ones are those that Stripe could send', async () => {
  const { driver, open, verified } = await start();
  const { id } = await open();
  const objectsOf = async (forgery: MadeUpNotification | StripeForgery, trade = id) =>
    (await verified(driver.makeUp(trade, forgery))).map(({ data }) => data.object);
  for (const kind of ['unsigned', 'foreign-key', 'altered-after-signing', 'stale-signature'] as const) {
    expect(await objectsOf({ kind })).toEqual([]);
  }
  const another = expect.not.stringContaining(id);
  const metadata = { order: '7' };
  expect(await objectsOf({ kind: 'wrong-amount', amountMinor: 30 })).toMatchObject([
    { amount_received: 30, metadata },
    { id: another, amount_total: 30, payment_status: 'paid', metadata },
    { object: 'charge', amount_captured: 30, metadata },
  ]);
  expect(await objectsOf({ kind: 'changed-total', amountMinor: 30 })).toMatchObject([
    {},
    { id, amount_total: 30 },
    { amount: 30 },
  ]);
  expect(JSON.stringify(await objectsOf({ kind: 'unknown-order' }))).not.toMatch(
    new RegExp(`"order"|"id":"${id}`),
  );
  expect(await objectsOf({ kind: 'waiting' })).toMatchObject([{}, {}, { id, payment_status: 'unpaid' }]);
  const cardsOnly = await open(3000, { allowed_payment_method_types: ['card'] });
  expect(await objectsOf({ kind: 'waiting' }, cardsOnly.id)).toMatchObject([{ object: 'payment_intent' }]);
  expect(driver.payByDelayedMethod(cardsOnly.id)).toBe(false);
  expect([driver.trade(id)?.state, driver.events(id)]).toEqual(['open', []]);
});

test('a delayed payment is pending, then paid or closed, and a paid one can be disputed', async () => {
  const { driver, open, typesOf } = await start();
  const [{ id }, bounced] = [await open(), await open()];
  expect([id, bounced.id].map((trade) => driver.payByDelayedMethod(trade))).toEqual([true, true]);
  driver.expireAll();
  driver.advanceClock(48 * 3_600_000);
  expect([driver.trade(id)?.state, driver.money(id).paidMinor]).toEqual(['open', 0]);
  expect(await typesOf(driver.notification(id, 'pending'))).toContain('checkout.session.completed');
  expect(() => driver.notification(id, 'payment')).toThrow('it is open');
  driver.settleDelayedPayment(id, 'succeeds');
  driver.settleDelayedPayment(bounced.id, 'fails');
  expect(await typesOf(driver.notification(id, 'payment'))).toEqual([
    'charge.succeeded',
    'payment_intent.succeeded',
    'checkout.session.async_payment_succeeded',
  ]);
  expect(await typesOf(driver.notification(bounced.id, 'failed'))).toContain(
    'checkout.session.async_payment_failed',
  );
  expect(driver.trade(bounced.id)?.state).toBe('closed');

  driver.dispute(id);
  expect(await typesOf(driver.notification(id, 'dispute'))).toContain('charge.dispute.created');
  expect(driver.disputedMinor(id)).toBe(3000);
  driver.closeDispute(id, 'won');
  expect(driver.disputedMinor(id)).toBe(0);
});

test('what Stripe does not have is a missing capability', async () => {
  const { driver, open } = await start();
  const { id } = await open();
  const asks = [
    () => driver.finish(id),
    () => driver.notification(id, 'finished'),
    () => driver.pay(id, { discountMinor: 100 }),
    () => driver.wallet.paymentCode('pays'),
    () => driver.makeUp(id, { kind: 'foreign-app' }),
    () => driver.inject(id, 'query', { kind: 'false-success', flaw: 'unsigned', amountMinor: 1 }),
    () => driver.inject(id, 'refund', { kind: 'no-fund-change' }),
    () => needsFeature(driver, 'trades that the cashier opens'),
  ];
  for (const ask of asks) expect(ask).toThrow(MissingCapability);
});

test('each gateway has secrets of its own, and only a key like a real one counts as committed', async () => {
  const [first, second] = await Promise.all([start(), start()]);
  expect(first.driver.env.STRIPE_WEBHOOK_SECRET).not.toBe(second.driver.env.STRIPE_WEBHOOK_SECRET);
  const isSecret = (text: string) => provider.secrets?.isIn(`KEY="${text}"`);
  expect([THROWAWAY_STRIPE_KEY, THROWAWAY_STRIPE_KEY.replace('sk_test', 'whsec')].map(isSecret)).toEqual([
    true,
    true,
  ]);
  const fakes = [
    'sk_test_123',
    `sk_test_${'x'.repeat(40)}`,
    'sk_test_abcdefghijklmnopqrstuvwxyzABCDEF0123456789',
    `whsec_${randomBytes(32).toString('hex')}`,
    THROWAWAY_STRIPE_KEY.replace('sk_', 'pk_'),
  ];
  for (const fake of fakes) expect(isSecret(fake)).toBe(false);
});
