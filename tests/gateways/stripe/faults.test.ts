import { expect, test } from 'vitest';
import { createStripeControlClient } from '../../../src/gateways/index.js';
import { CHARGE, createSdk, failureOf, PAYMENT, startWorld } from './world.js';

const ONE_CHARGE = { operation: 'charges.create', times: 1 };
const PATIENTLY = { interval: 5, timeout: 30_000 };

test.each([
  [{ kind: 'gateway-error' }, { type: 'StripeAPIError' }],
  [{ kind: 'gateway-error', as: 'garbage' }, { type: 'StripeAPIError' }],
  [
    { kind: 'gateway-error', as: 'unavailable' },
    { statusCode: 503, rawType: 'api_error' },
  ],
  [
    { kind: 'gateway-error', as: 'system-error' },
    { statusCode: 500, rawType: 'api_error' },
  ],
  [{ kind: 'business-error', code: 'rate_limit' }, { type: 'StripeRateLimitError' }],
  [
    { kind: 'business-error', code: 'insufficient_funds' },
    { type: 'StripeCardError', code: 'card_declined' },
  ],
] as const)('one %o reaches the app despite its SDK, and moves nothing', async (fault, error) => {
  const { stripe, gateway } = await startWorld();
  gateway.faults.add({ ...ONE_CHARGE, fault });
  const charge = () => stripe.charges.create(CHARGE, { idempotencyKey: 'order-1' });
  expect(await failureOf(charge())).toMatchObject(error);
  expect(gateway.ledger.entries()).toEqual([]);
  expect((await charge()).paid).toBe(true);
});

test("a dropped reply outlasts the SDK's retries, and the same key then finds the one charge", async () => {
  const { stripe, gateway } = await startWorld();
  const rule = gateway.faults.add({ ...ONE_CHARGE, fault: { kind: 'lost-reply', as: 'drop' } });
  const charge = () => stripe.charges.create(CHARGE, { idempotencyKey: 'order-1' });
  expect((await failureOf(charge())).type).toBe('StripeConnectionError');
  const { id } = await charge();
  expect(rule.hits).toBe(1);
  expect(gateway.ledger.entries()).toMatchObject([{ reference: id }]);
  expect(gateway.journal.entries().map((entry) => entry.outcome)).toEqual([
    'dropped',
    'dropped',
    'dropped',
    'ok',
  ]);
});

test('after a lost reply, a retry under a new key charges twice', async () => {
  const { stripe, gateway } = await startWorld();
  gateway.faults.add({ ...ONE_CHARGE, fault: { kind: 'lost-reply', as: 'system-error' } });
  await failureOf(stripe.charges.create(CHARGE));
  await stripe.charges.create(CHARGE);
  expect(gateway.ledger.entries()).toHaveLength(2);
  expect(gateway.journal.entries()[0]).toMatchObject({ applied: 'ok', fault: 'lost-reply', params: CHARGE });
});

test('a call that timed out was never applied', async () => {
  const { gateway } = await startWorld();
  gateway.faults.add({ ...ONE_CHARGE, fault: { kind: 'timeout' } });
  const impatient = createSdk(gateway, { timeout: 100, maxNetworkRetries: 0 });
  expect((await failureOf(impatient.charges.create(CHARGE))).type).toBe('StripeConnectionError');
  expect(gateway.ledger.entries()).toEqual([]);
});

test('a key whose request is held is a 409 until it is released', async () => {
  const { gateway } = await startWorld();
  const stripe = createSdk(gateway, { maxNetworkRetries: 0 });
  const hold = gateway.faults.add({ ...ONE_CHARGE, fault: { kind: 'hold', at: 'request' } });
  const charge = () => stripe.charges.create(CHARGE, { idempotencyKey: 'order-1' });
  const first = charge();
  await expect.poll(() => hold.hits, PATIENTLY).toBe(1);
  expect(await failureOf(charge())).toMatchObject({ statusCode: 409, code: 'idempotency_key_in_use' });
  hold.remove();
  expect((await charge()).id).toBe((await first).id);
  expect(gateway.ledger.entries()).toHaveLength(1);
});

test('a rule with a subject strikes only that payment, by whichever id it is named', async () => {
  const { stripe, gateway } = await startWorld();
  const [struck, spared] = [
    await stripe.paymentIntents.create(PAYMENT),
    await stripe.paymentIntents.create(PAYMENT),
  ];
  gateway.faults.add({ subject: struck.id, fault: { kind: 'mismatched-reply', fields: { amount: 1 } } });
  expect((await stripe.refunds.create({ charge: String(struck.latest_charge) })).amount).toBe(1);
  expect((await stripe.charges.retrieve(String(struck.latest_charge))).amount).toBe(1);
  expect((await stripe.refunds.create({ payment_intent: spared.id })).amount).toBe(3000);
});

test('the control client does from another process what the gateway does in its own', async () => {
  const { stripe, gateway, send } = await startWorld({ controlPort: 0 });
  const control = createStripeControlClient(gateway.controlUrl ?? '');
  expect(await control.env()).toEqual(gateway.env);
  const { id } = await stripe.paymentIntents.create({
    ...PAYMENT,
    payment_method: 'pm_card_authenticationRequired',
  });
  expect(await control.buyer.authenticate(id)).toEqual({ status: 'succeeded' });
  await expect(control.buyer.authenticate(id, 'fail')).rejects.toMatchObject({ status: 400 });
  expect(await control.ledger.entries(id)).toMatchObject([{ amountMinor: 3000 }]);

  const fault = { kind: 'gateway-error', as: 'unavailable' } as const;
  await expect(control.faults.add({ operation: 'charge.create', fault })).rejects.toThrow('"charges.create"');
  await control.faults.add({ ...ONE_CHARGE, fault });
  expect((await failureOf(stripe.charges.create(CHARGE))).statusCode).toBe(503);
  expect((await send('GET', '/faults')).status).toBe(404);
});
