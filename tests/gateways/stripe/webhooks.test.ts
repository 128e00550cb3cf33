import Stripe from 'stripe';
import { expect, test } from 'vitest';
import type { GatewayOptions } from '../../../src/gateways/index.js';
import { CHARGE, createSdk, DAY_MS, MINUTE_MS, PAYMENT, startReceiver, startWorld } from './world.js';

async function startSubscribed(
  params: Partial<Stripe.WebhookEndpointCreateParams> = {},
  options?: GatewayOptions,
) {
  const world = await startWorld(options);
  const receiver = await startReceiver();
  const endpoint = await world.stripe.webhookEndpoints.create({
    url: receiver.url,
    enabled_events: ['*'],
    ...params,
  });
  const secret = endpoint.secret ?? '';
  /** Everything delivered so far, as the SDK verifies it. */
  const verified = async (): Promise<Stripe.Event[]> => {
    await world.gateway.outbox.idle();
    return receiver.deliveries.map(({ body, signature }) =>
      Stripe.webhooks.constructEvent(body, signature, secret),
    );
  };
  return { ...world, receiver, endpoint, secret, verified };
}

test('an endpoint gets the events that it asked for, signed over an indented body', async () => {
  const { stripe, gateway, receiver, endpoint, secret, verified } = await startSubscribed({
    enabled_events: ['payment_intent.succeeded', 'invoice.paid'],
  });
  await createSdk(gateway, {}, 'sk_test_other').paymentIntents.create(PAYMENT);
  const { id } = await stripe.paymentIntents.create({
    ...PAYMENT,
    description: '绿茶',
    expand: ['latest_charge'],
  });
  const events = await verified();
  const object = { id, description: '绿茶', latest_charge: expect.any(String) };
  expect(events).toMatchObject([{ type: 'payment_intent.succeeded', pending_webhooks: 1, data: { object } }]);
  expect((await stripe.events.retrieve(events[0]?.id ?? '')).pending_webhooks).toBe(0);

  const { body = '', signature = '' } = receiver.deliveries[0] ?? {};
  expect(() => Stripe.webhooks.constructEvent(JSON.stringify(JSON.parse(body)), signature, secret)).toThrow(
    /signature/,
  );
  expect(await stripe.webhookEndpoints.retrieve(endpoint.id)).not.toHaveProperty('secret');
});

test('a refused event is retried as it was, stamped with wall time, for three days', async () => {
  const { stripe, gateway, receiver, verified } = await startSubscribed({
    enabled_events: ['customer.created'],
  });
  receiver.status = 500;
  const { id } = await stripe.customers.create({ name: 'Before' });
  await stripe.customers.update(id, { name: 'After' });
  await gateway.outbox.idle();
  gateway.clock.advance(3 * DAY_MS);

  const events = await verified();
  expect(events).toHaveLength(11);
  expect(events.at(-1)).toMatchObject({ id: events[0]?.id, data: { object: { name: 'Before' } } });
  const stamp = Number(/t=(\d+)/.exec(receiver.deliveries.at(-1)?.signature ?? '')?.[1]);
  expect(stamp * 1000).toBeLessThanOrEqual(Date.now());
  expect(gateway.outbox.messages(id)).toMatchObject([{ state: 'failed' }]);
});

test('disabling an endpoint ends its retries and its new events', async () => {
  const { stripe, gateway, receiver, endpoint, verified } = await startSubscribed();
  receiver.status = 400;
  await stripe.customers.create();
  await gateway.outbox.idle();
  await stripe.webhookEndpoints.update(endpoint.id, { disabled: true });
  await stripe.customers.create();
  gateway.clock.advance(DAY_MS);
  expect(await verified()).toHaveLength(1);
});

test("an event has the shape of its endpoint's version", async () => {
  const { stripe, verified } = await startSubscribed({
    api_version: '2025-05-28.basil',
    enabled_events: ['promotion_code.created'],
  });
  const { id } = await stripe.coupons.create({ percent_off: 10 });
  await stripe.promotionCodes.create({ promotion: { type: 'coupon', coupon: id } });
  expect(await verified()).toMatchObject([
    { api_version: '2025-05-28.basil', data: { object: { coupon: { id } } } },
  ]);
});

test.each([
  ['wrong-amount', { data: { object: { amount: 1, amount_captured: 1, amount_refunded: 0 } } }],
  ['wrong-app', { livemode: true }],
  ['wrong-seller', { account: expect.stringMatching(/^acct_/) }],
] as const)('%s is a lie with a valid signature', async (kind, lie) => {
  const { stripe, gateway, verified } = await startSubscribed();
  gateway.faults.add({ operation: 'notify.charge.succeeded', times: 1, fault: { kind } });
  const { id } = await stripe.charges.create(CHARGE);
  expect(await verified()).toMatchObject([lie]);
  expect((await stripe.charges.retrieve(id)).amount).toBe(3000);
});

test.each(['bad-signature', 'unsigned'] as const)('%s does not verify', async (kind) => {
  const { stripe, gateway, verified } = await startSubscribed();
  gateway.faults.add({ fault: { kind } });
  await stripe.charges.create(CHARGE);
  await expect(verified()).rejects.toThrow(Stripe.errors.StripeSignatureVerificationError);
});

test.each([
  ['replay', ['charge.succeeded', 'charge.succeeded', 'payment_intent.succeeded']],
  ['reorder', ['payment_intent.succeeded', 'charge.succeeded']],
  ['drop', ['payment_intent.succeeded']],
] as const)("%s strikes one of a payment's events", async (kind, expected) => {
  const { stripe, gateway, verified } = await startSubscribed({
    enabled_events: ['charge.succeeded', 'payment_intent.succeeded'],
  });
  gateway.faults.add({ operation: 'notify.charge.succeeded', times: 1, fault: { kind } });
  await stripe.paymentIntents.create(PAYMENT);
  const types = (await verified()).map((event) => event.type);
  expect(kind === 'replay' ? types.sort() : types).toEqual(expected);
  gateway.clock.advance(MINUTE_MS);
  await gateway.outbox.idle();
  expect(gateway.outbox.messages().map((message) => message.state)).toEqual(['acknowledged', 'acknowledged']);
});

test('manual delivery sends only what the test asks for', async () => {
  const { stripe, gateway, verified } = await startSubscribed({}, { delivery: 'manual' });
  const { id } = await stripe.paymentIntents.create(PAYMENT);
  expect(await verified()).toEqual([]);
  await gateway.outbox.deliver(gateway.outbox.messages(id).at(-1)?.id ?? '');
  expect(await verified()).toMatchObject([{ type: 'payment_intent.succeeded' }]);
});

test('an address that the gateway may not deliver to gets nothing, and the journal says why', async () => {
  const { stripe, gateway, verified } = await startSubscribed({}, { mayDeliverTo: () => false });
  await stripe.customers.create();
  expect(await verified()).toEqual([]);
  expect(gateway.journal.entries({ operation: 'notify.customer.created' })).toMatchObject([
    { outcome: 'undelivered', detail: expect.stringContaining('may not deliver') },
  ]);
});
