import { expect, test } from 'vitest';
import { CHARGE, DAY_MS, failureOf, idsOf, MINUTE_MS, startWorld } from './world.js';

const CARD = { number: '4242424242424242', exp_month: '4', exp_year: String(new Date().getFullYear() + 2) };

test('3000 is paid, then refunded: 1800, not another 1800, the rest, and no more', async () => {
  const { stripe, gateway, eventTypes } = await startWorld();
  const { id: charge, ...paid } = await stripe.charges.create(CHARGE);
  expect(paid).toMatchObject({
    status: 'succeeded',
    paid: true,
    amount_captured: 3000,
    source: { last4: '4242' },
  });

  expect(await stripe.refunds.create({ charge, amount: 1800 })).toMatchObject({
    status: 'succeeded',
    charge,
  });
  expect(await stripe.charges.retrieve(charge)).toMatchObject({ amount_refunded: 1800, refunded: false });
  expect(await failureOf(stripe.refunds.create({ charge, amount: 1800 }))).toMatchObject({
    statusCode: 400,
    param: 'amount',
  });
  expect((await stripe.refunds.create({ charge })).amount).toBe(1200);
  expect((await failureOf(stripe.refunds.create({ charge }))).code).toBe('charge_already_refunded');

  expect(await stripe.charges.retrieve(charge)).toMatchObject({ amount_refunded: 3000, refunded: true });
  const moved = gateway.ledger.entries(charge).map(({ kind, amountMinor }) => `${kind} ${amountMinor}`);
  expect(moved).toEqual(['payment 3000', 'refund 1800', 'refund 1200']);
  const refundEvents = ['refund.created', 'charge.refunded'];
  expect(await eventTypes()).toEqual(['charge.succeeded', ...refundEvents, ...refundEvents]);
});

test.each([
  ['tok_chargeDeclined', 'card_declined', 'generic_decline'],
  ['tok_visa_chargeDeclinedInsufficientFunds', 'card_declined', 'insufficient_funds'],
  ['tok_chargeDeclinedExpiredCard', 'expired_card', 'expired_card'],
  ['tok_radarBlock', 'card_declined', 'fraudulent'],
  ['tok_threeDSecure2Required', 'authentication_required', 'authentication_required'],
])('%s is declined, and leaves a failed charge that moved no money', async (source, code, decline_code) => {
  const { stripe, gateway } = await startWorld();
  const error = await failureOf(stripe.charges.create({ ...CHARGE, source }));
  expect(error).toMatchObject({ type: 'StripeCardError', statusCode: 402, code, decline_code });
  const charge = await stripe.charges.retrieve(error.charge ?? '');
  expect(charge).toMatchObject({ status: 'failed', paid: false, failure_code: code });
  expect((await failureOf(stripe.refunds.create({ charge: charge.id }))).statusCode).toBe(400);
  expect(gateway.ledger.entries()).toEqual([]);
});

test.each([
  [0, 'usd', 'parameter_invalid_integer'],
  [-100, 'usd', 'parameter_invalid_integer'],
  [100.5, 'usd', 'parameter_invalid_integer'],
  [49, 'usd', 'amount_too_small'],
  [29, 'gbp', 'amount_too_small'],
  [100_000_000, 'usd', 'amount_too_large'],
  [1005, 'kwd', undefined],
])('an amount of %s %s is refused', async (amount, currency, code) => {
  const { stripe } = await startWorld();
  const error = await failureOf(stripe.charges.create({ ...CHARGE, amount, currency }));
  expect(error).toMatchObject({ statusCode: 400, code, param: 'amount' });
  expect((await stripe.charges.list()).data).toEqual([]);
});

test('yen have no decimals', async () => {
  const { stripe, gateway } = await startWorld();
  const charge = await stripe.charges.create({ ...CHARGE, amount: 1300, currency: 'JPY' });
  expect(gateway.ledger.entries()).toMatchObject([{ amountMinor: 1300, currency: 'jpy' }]);
  const error = await failureOf(stripe.refunds.create({ charge: charge.id, amount: 130_000 }));
  expect(error.message).toContain('1300 JPY');
});

test('an authorization moves money only when captured, and only that much can be refunded', async () => {
  const { stripe, gateway } = await startWorld();
  const { id } = await stripe.charges.create({ ...CHARGE, capture: false });
  expect(gateway.ledger.entries()).toEqual([]);
  expect((await failureOf(stripe.refunds.create({ charge: id, amount: 100 }))).param).toBe('amount');
  expect((await failureOf(stripe.charges.capture(id, { amount: 3001 }))).code).toBe('amount_too_large');
  expect(await stripe.charges.capture(id, { amount: 2000 })).toMatchObject({
    captured: true,
    amount_captured: 2000,
  });
  expect((await failureOf(stripe.charges.capture(id))).code).toBe('charge_already_captured');
  expect((await stripe.refunds.create({ charge: id })).amount).toBe(2000);
});

test('an authorization that is refunded or expires cannot be captured', async () => {
  const { stripe, gateway, eventTypes } = await startWorld();
  const refunded = await stripe.charges.create({ ...CHARGE, capture: false });
  const forgotten = await stripe.charges.create({ ...CHARGE, capture: false });
  await stripe.refunds.create({ charge: refunded.id });
  gateway.clock.advance(7 * DAY_MS);
  expect((await failureOf(stripe.charges.capture(refunded.id))).code).toBe('charge_already_refunded');
  expect((await failureOf(stripe.charges.capture(forgotten.id))).code).toBe('charge_expired_for_capture');
  expect((await eventTypes()).filter((type) => type === 'charge.expired')).toHaveLength(1);
  expect(gateway.ledger.entries()).toEqual([]);
});

test('a slow refund is pending for a minute', async () => {
  const { stripe, gateway } = await startWorld();
  const charge = await stripe.charges.create({ ...CHARGE, source: 'tok_pendingRefund' });
  const refund = await stripe.refunds.create({ charge: charge.id });
  expect(refund.status).toBe('pending');
  gateway.clock.advance(MINUTE_MS);
  expect((await stripe.refunds.retrieve(refund.id)).status).toBe('succeeded');
});

test('a token works once, and a refused charge does not use it up', async () => {
  const { stripe } = await startWorld();
  const { id: source } = await stripe.tokens.create({ card: { ...CARD, name: 'Ada' } });
  await failureOf(stripe.charges.create({ ...CHARGE, source, amount: 1 }));
  expect((await stripe.charges.create({ ...CHARGE, source })).billing_details.name).toBe('Ada');
  expect((await stripe.tokens.retrieve(source)).used).toBe(true);
  expect((await failureOf(stripe.charges.create({ ...CHARGE, source }))).code).toBe('token_already_used');
});

test.each([
  [{ number: '4242424242424241' }, 'incorrect_number'],
  [{ number: '4111111111111111' }, 'card_declined'],
  [{ exp_month: '13' }, 'invalid_expiry_month'],
  [{ exp_year: '2001' }, 'invalid_expiry_year'],
  [{ cvc: '9' }, 'invalid_cvc'],
])('a card with %o gets no token', async (change, code) => {
  const { stripe } = await startWorld();
  expect(await failureOf(stripe.tokens.create({ card: { ...CARD, ...change } }))).toMatchObject({
    statusCode: 402,
    code,
  });
});

test("a customer is charged on the default source, and never on another customer's", async () => {
  const { stripe } = await startWorld();
  const { id: customer } = await stripe.customers.create({ source: 'tok_visa' });
  const second = await stripe.customers.createSource(customer, { source: 'tok_mastercard' });
  const order = { amount: 500, currency: 'usd', customer };
  expect((await stripe.charges.create(order)).source).toMatchObject({ brand: 'Visa' });

  const replaced = await stripe.customers.update(customer, { source: 'tok_amex', expand: ['sources'] });
  expect(replaced.sources?.data).toMatchObject([{ brand: 'American Express' }, { brand: 'MasterCard' }]);
  await stripe.customers.deleteSource(customer, String(replaced.default_source));
  expect(await stripe.customers.updateSource(customer, second.id, { name: 'Ada' })).toMatchObject({
    name: 'Ada',
  });
  expect((await stripe.charges.create(order)).payment_method).toBe(second.id);
  expect(idsOf(await stripe.customers.listPaymentMethods(customer))).toEqual([second.id]);

  const stranger = { ...order, customer: (await stripe.customers.create()).id };
  expect((await failureOf(stripe.charges.create(stranger))).code).toBe('missing');
  expect((await failureOf(stripe.charges.create({ ...stranger, source: second.id }))).code).toBe(
    'resource_missing',
  );
});

test('a deleted customer is retrieved as deleted, and is otherwise gone', async () => {
  const { stripe } = await startWorld();
  const { id } = await stripe.customers.create({ email: 'ada@example.com', source: 'tok_visa' });
  const charge = await stripe.charges.create({ amount: 500, currency: 'usd', customer: id });
  const deleted = { id, object: 'customer', deleted: true };
  expect(await stripe.customers.del(id)).toEqual(deleted);
  expect(await stripe.customers.retrieve(id, { expand: ['sources'] })).toEqual(deleted);
  expect((await stripe.charges.retrieve(charge.id, { expand: ['customer'] })).customer).toEqual(deleted);
  expect((await stripe.customers.list({ email: 'ada@example.com' })).data).toEqual([]);
  expect((await failureOf(stripe.customers.update(id, { name: 'Ada' }))).statusCode).toBe(404);
});
