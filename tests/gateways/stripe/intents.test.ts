import { expect, test } from 'vitest';
import { createSdk, DAY_MS, failureOf, idsOf, PAYMENT, startWorld } from './world.js';

const CHALLENGED = { ...PAYMENT, payment_method: 'pm_card_threeDSecure2Required' };
const UNEXPECTED = 'payment_intent_unexpected_state';

test('an intent is declined, waits for another card, succeeds and is refunded', async () => {
  const { stripe, gateway, eventTypes } = await startWorld();
  const { id, status, client_secret } = await stripe.paymentIntents.create({
    amount: 3000,
    currency: 'eur',
    metadata: { order: '7' },
    automatic_payment_methods: { enabled: true, allow_redirects: 'never' },
  });
  expect(status).toBe('requires_payment_method');
  expect(client_secret).toMatch(`${id}_secret_`);
  expect((await failureOf(stripe.paymentIntents.confirm(id))).code).toBe(UNEXPECTED);

  const error = await failureOf(
    stripe.paymentIntents.confirm(id, { payment_method: 'pm_card_visa_chargeDeclined' }),
  );
  expect(error.payment_intent).toMatchObject({
    status: 'requires_payment_method',
    payment_method: null,
    last_payment_error: { decline_code: 'generic_decline' },
  });
  const ready = await stripe.paymentIntents.update(id, { payment_method: 'pm_card_visa', amount: 2500 });
  expect(ready.status).toBe('requires_confirmation');
  expect(await stripe.paymentIntents.confirm(id, { expand: ['latest_charge'] })).toMatchObject({
    status: 'succeeded',
    amount_received: 2500,
    last_payment_error: null,
    latest_charge: { amount: 2500, currency: 'eur', payment_intent: id, metadata: { order: '7' } },
  });
  expect(await eventTypes()).toEqual([
    'payment_intent.created',
    'charge.failed',
    'payment_intent.payment_failed',
    'charge.succeeded',
    'payment_intent.succeeded',
  ]);

  expect((await failureOf(stripe.paymentIntents.confirm(id))).code).toBe(UNEXPECTED);
  expect((await failureOf(stripe.paymentIntents.cancel(id))).code).toBe(UNEXPECTED);
  expect((await failureOf(stripe.paymentIntents.update(id, { amount: 100 }))).code).toBe(UNEXPECTED);
  expect((await stripe.paymentIntents.update(id, { description: 'Tea' })).description).toBe('Tea');
  await stripe.refunds.create({ payment_intent: id });
  expect((await stripe.paymentIntents.retrieve(id)).status).toBe('succeeded');
  expect(gateway.ledger.entries(id).map((entry) => entry.kind)).toEqual(['payment', 'refund']);
});

test('a confirmation that could strand the buyer is refused, and makes no intent', async () => {
  const { stripe } = await startWorld();
  expect((await failureOf(stripe.paymentIntents.create({ ...PAYMENT, return_url: undefined }))).param).toBe(
    'return_url',
  );
  expect((await failureOf(stripe.paymentIntents.create({ ...PAYMENT, confirm: false }))).param).toBe(
    'return_url',
  );
  expect((await stripe.paymentIntents.list()).data).toEqual([]);
});

test('a held payment is captured in part, canceled, or canceled after seven days', async () => {
  const { stripe, gateway } = await startWorld();
  const hold = () => stripe.paymentIntents.create({ ...PAYMENT, capture_method: 'manual' });
  const [captured, canceled, forgotten] = [await hold(), await hold(), await hold()];
  expect(captured).toMatchObject({ status: 'requires_capture', amount_capturable: 3000, amount_received: 0 });
  expect((await failureOf(stripe.refunds.create({ payment_intent: captured.id }))).statusCode).toBe(400);

  const settled = await stripe.paymentIntents.capture(captured.id, { amount_to_capture: 1000 });
  expect(settled).toMatchObject({ status: 'succeeded', amount_capturable: 0, amount_received: 1000 });
  await stripe.paymentIntents.cancel(canceled.id, { cancellation_reason: 'abandoned' });
  gateway.clock.advance(7 * DAY_MS);
  const { data } = await stripe.paymentIntents.list();
  expect(data.map((intent) => intent.cancellation_reason)).toEqual(['automatic', 'abandoned', null]);
  expect((await failureOf(stripe.paymentIntents.capture(forgotten.id))).code).toBe(UNEXPECTED);
  expect(gateway.ledger.entries()).toMatchObject([{ subject: captured.id, amountMinor: 1000 }]);
});

test("3D Secure is passed on the bank's page, which sends the buyer back", async () => {
  const { stripe, gateway } = await startWorld();
  const intent = await stripe.paymentIntents.create(CHALLENGED);
  expect(intent.status).toBe('requires_action');
  expect(gateway.ledger.entries()).toEqual([]);
  const url = intent.next_action?.redirect_to_url?.url ?? '';
  expect(await (await fetch(url)).text()).toContain('30.00 USD');
  expect((await fetch(`${url}x`)).status).toBe(404);

  const approve = () => fetch(url, { method: 'POST', body: 'answer=pass', redirect: 'manual' });
  const back = new URL((await approve()).headers.get('location') ?? '');
  expect(Object.fromEntries(back.searchParams)).toMatchObject({
    payment_intent: intent.id,
    redirect_status: 'succeeded',
  });
  expect((await approve()).status).toBe(404);
  expect(gateway.ledger.entries(intent.id)).toHaveLength(1);
});

test('failing 3D Secure asks for another card, and an absent buyer is a decline', async () => {
  const { stripe, gateway } = await startWorld();
  const { id } = await stripe.paymentIntents.create(CHALLENGED);
  expect(gateway.buyer.authenticate(id, 'fail')).toEqual({ status: 'requires_payment_method' });
  const { last_payment_error } = await stripe.paymentIntents.retrieve(id);
  expect(last_payment_error?.code).toBe('payment_intent_authentication_failure');
  expect(() => gateway.buyer.authenticate(id)).toThrow('not waiting');
  const error = await failureOf(stripe.paymentIntents.create({ ...CHALLENGED, off_session: true }));
  expect(error).toMatchObject({ statusCode: 402, code: 'authentication_required' });
  expect(gateway.ledger.entries()).toEqual([]);
});

test('with manual confirmation, the server confirms again after 3D Secure', async () => {
  const { stripe, gateway } = await startWorld();
  const { id } = await stripe.paymentIntents.create({ ...CHALLENGED, confirmation_method: 'manual' });
  expect(gateway.buyer.authenticate(id).status).toBe('requires_confirmation');
  expect((await stripe.paymentIntents.confirm(id)).status).toBe('succeeded');
});

test('a card that was set up pays while its owner is away, and only for its owner', async () => {
  const { stripe, gateway } = await startWorld();
  const { id: customer } = await stripe.customers.create();
  const setup = await stripe.setupIntents.create({
    customer,
    payment_method: 'pm_card_authenticationRequiredOnSetup',
  });
  const payment_method = String(setup.payment_method);
  const waiting = await stripe.setupIntents.confirm(setup.id, { return_url: PAYMENT.return_url });
  expect(waiting.status).toBe('requires_action');
  expect(gateway.buyer.authenticate(setup.id).status).toBe('succeeded');
  expect(idsOf(await stripe.paymentMethods.list({ customer, type: 'card' }))).toEqual([payment_method]);
  expect((await failureOf(stripe.setupIntents.cancel(setup.id))).code).toBe('setup_intent_unexpected_state');

  const renewal = { ...PAYMENT, payment_method, off_session: true };
  expect((await stripe.paymentIntents.create({ ...renewal, customer })).status).toBe('succeeded');
  expect((await failureOf(stripe.paymentIntents.create(renewal))).param).toBe('payment_method');
});

test('a declining card cannot be saved, except the one that fails later', async () => {
  const { stripe } = await startWorld();
  const { id: customer } = await stripe.customers.create();
  const setup = {
    customer,
    confirm: true,
    return_url: PAYMENT.return_url,
    payment_method: 'pm_card_chargeDeclined',
  };
  const { setup_intent } = await failureOf(stripe.setupIntents.create(setup));
  expect(setup_intent?.last_setup_error?.code).toBe('card_declined');
  expect((await stripe.setupIntents.cancel(setup_intent?.id ?? '')).status).toBe('canceled');
  expect(
    (await failureOf(stripe.paymentMethods.attach('pm_card_chargeDeclined', { customer }))).statusCode,
  ).toBe(402);
  const { id } = await stripe.paymentMethods.attach('pm_card_chargeCustomerFail', { customer });
  expect(
    (await failureOf(stripe.paymentIntents.create({ ...PAYMENT, customer, payment_method: id }))).statusCode,
  ).toBe(402);
});

test('a payment method is spent by one use unless it is saved, and by being detached', async () => {
  const { stripe } = await startWorld();
  const { id: customer } = await stripe.customers.create();
  const newMethod = async () =>
    (await stripe.paymentMethods.create({ type: 'card', card: { token: 'tok_visa' } })).id;
  const pay = (payment_method: string, extra = {}) =>
    stripe.paymentIntents.create({ ...PAYMENT, customer, payment_method, ...extra });
  const [single, saved] = [await newMethod(), await newMethod()];
  await pay(single);
  expect((await failureOf(pay(single))).param).toBe('payment_method');

  await pay(saved, { setup_future_usage: 'off_session' });
  expect((await pay(saved)).status).toBe('succeeded');
  const renamed = await stripe.paymentMethods.update(saved, { billing_details: { name: 'Ada' } });
  expect(renamed).toMatchObject({ customer, billing_details: { name: 'Ada' } });
  await stripe.customers.update(customer, { invoice_settings: { default_payment_method: saved } });
  await stripe.paymentMethods.detach(saved);
  expect(await stripe.customers.retrieve(customer)).toMatchObject({
    invoice_settings: { default_payment_method: null },
  });
  expect((await failureOf(pay(saved))).param).toBe('payment_method');
});

test('the publishable key can pay an intent whose secret it has, and little else', async () => {
  const { stripe, gateway, send } = await startWorld();
  const key = gateway.env.STRIPE_PUBLISHABLE_KEY;
  const { id, client_secret } = await stripe.paymentIntents.create({
    amount: 500,
    currency: 'usd',
    allowed_payment_method_types: ['card'],
  });
  const confirm = (secret: unknown) =>
    send('POST', `/v1/payment_intents/${id}/confirm`, `payment_method=pm_card_visa&client_secret=${secret}`, {
      authorization: `Bearer ${key}`,
    });
  expect((await confirm('guess')).status).toBe(400);
  expect((await confirm(client_secret)).body.status).toBe('succeeded');
  const error = await failureOf(createSdk(gateway, {}, key).refunds.create({ payment_intent: id }));
  expect(error).toMatchObject({ statusCode: 401, code: 'secret_key_required' });
});
