import { expect, test } from 'vitest';
import { CHARGE, createSdk, DAY_MS, failureOf, idsOf, startWorld } from './world.js';

const BASIL = '2025-05-28.basil';

test('Bearer and Basic reach the same account, and another key reaches another', async () => {
  const { stripe, gateway, send } = await startWorld();
  const { id } = await stripe.customers.create();
  const authorization = `Basic ${btoa(`${gateway.env.STRIPE_API_KEY}:`)}`;
  expect((await send('GET', `/v1/customers/${id}`, undefined, { authorization })).body.id).toBe(id);
  const error = await failureOf(createSdk(gateway, {}, 'rk_test_other').customers.retrieve(id));
  expect(error).toMatchObject({
    statusCode: 404,
    code: 'resource_missing',
    requestId: expect.stringMatching(/^req_/),
  });
});

test.each(['', 'Bearer', 'Bearer sk_live_hidden', 'Bearer sk_test_', 'Bearer pk_test_hidden', 'Basic !!!'])(
  'the authorization "%s" is a 401 that does not repeat the key',
  async (authorization) => {
    const { send, gateway } = await startWorld();
    const { status, body } = await send('GET', '/v1/charges', undefined, { authorization });
    expect({ status, body }).toMatchObject({
      status: 401,
      body: { error: { type: 'invalid_request_error' } },
    });
    expect(JSON.stringify([body, gateway.journal.entries()])).not.toContain('hidden');
  },
);

test('lists are read in both spellings, however long, and numbers can be keys of a map', async () => {
  const { send } = await startWorld();
  const locales = Array.from({ length: 238 }, (_, index) => `locale${index}`);
  const indexed = locales.map((locale, index) => `preferred_locales%5B${index}%5D=${locale}`).reverse();
  const bracketed = locales.map((locale) => `preferred_locales[]=${locale}`);
  for (const pairs of [indexed, bracketed]) {
    const { body } = await send('POST', '/v1/customers', [...pairs, 'metadata[0]=a+b%20c'].join('&'));
    expect([body.preferred_locales, body.metadata]).toEqual([locales, { 0: 'a b c' }]);
  }
  const field = (name: string) =>
    `invoice_settings[custom_fields][][name]=${name}&invoice_settings[custom_fields][][value]=v`;
  const { body } = await send('POST', '/v1/customers', `${field('a')}&${field('b')}`);
  expect(body.invoice_settings).toMatchObject({
    custom_fields: [
      { name: 'a', value: 'v' },
      { name: 'b', value: 'v' },
    ],
  });
});

test.each([
  ['nmae=Ada', { code: 'parameter_unknown', param: 'nmae' }],
  ['address[town]=Paris', { code: 'parameter_unknown', param: 'address[town]' }],
  ['__proto__[polluted]=yes', { code: 'parameter_unknown' }],
  ['constructor[prototype][polluted]=yes', { code: 'parameter_unknown' }],
  ['shipping[name]=Ada', { code: 'parameter_missing', param: 'shipping[address]' }],
  ['balance=1e3', { code: 'parameter_invalid_integer' }],
  ['source=', { code: 'parameter_invalid_empty' }],
  ['email=ada', { code: 'email_invalid' }],
  ['source=tok_nothing', { code: 'resource_missing', param: 'source' }],
  ['name[first]=Ada', { param: 'name' }],
  ['name=Ada&name[first]=Ada', { param: 'name' }],
  ['preferred_locales=fr', { param: 'preferred_locales' }],
  ['expand[]=email', { param: 'expand' }],
  ['test_clock=clock_1', { code: 'resource_missing', param: 'test_clock' }],
  [
    'tax_id_data[0][type]=eu_vat',
    { param: 'tax_id_data', message: expect.stringContaining('not simulated') },
  ],
  ['source=tok_refundFail', { message: expect.stringContaining('not simulated') }],
  ['name=100%', { message: expect.stringContaining('%25') }],
  ['metadata[a=b', { message: expect.stringContaining('not a parameter name') }],
])('the form %s is refused, and makes nothing', async (form, error) => {
  const { send, stripe } = await startWorld();
  expect(await send('POST', '/v1/customers', form)).toMatchObject({ status: 400, body: { error } });
  expect((await stripe.customers.list()).data).toEqual([]);
  expect({}).not.toHaveProperty('polluted');
});

test.each([
  ['size', `name=${'a'.repeat(2_000_000)}`, 413],
  ['nesting', `metadata${'[a]'.repeat(50_000)}=1`, 400],
  ['count', 'expand[]=a&'.repeat(6000), 400],
])('a body past the limit on %s is refused', async (_limit, form, status) => {
  const { send } = await startWorld();
  const error = { message: expect.stringContaining('limit') };
  expect(await send('POST', '/v1/customers', form)).toMatchObject({ status, body: { error } });
});

test('JSON, Connect and a malformed version are refused in the envelope', async () => {
  const { send } = await startWorld();
  const refused = { status: 400, body: { error: { type: 'invalid_request_error' } } };
  expect(await send('POST', '/v1/customers', '{}', { 'content-type': 'application/json' })).toMatchObject(
    refused,
  );
  expect(await send('POST', '/v1/customers', '', { 'stripe-account': 'acct_1' })).toMatchObject(refused);
  expect(await send('POST', '/v1/customers', '', { 'stripe-version': 'latest' })).toMatchObject(refused);
});

test.each([
  ['GET', '/v1/payouts', 'not a route'],
  ['GET', '/v1/customers/search', 'not a route'],
  ['DELETE', '/v1/charges/ch_1', 'not a route'],
  ['GET', '/v1/charges/', 'empty id'],
  ['POST', '/v1/charges//capture', 'empty id'],
  ['GET', '/v1/charges/%E0', 'no charge'],
  ['GET', '/v1/charges/__proto__', 'no charge'],
])('%s %s is a 404 in the envelope', async (method, path, words) => {
  const { send } = await startWorld();
  const error = { type: 'invalid_request_error', message: expect.stringContaining(words) };
  expect(await send(method, path)).toMatchObject({ status: 404, body: { error } });
});

test('metadata merges, unsets and has limits', async () => {
  const { stripe, send } = await startWorld();
  const { id } = await stripe.customers.create({ metadata: { a: 1, b: '茶' } });
  expect((await stripe.customers.update(id, { metadata: { a: null, c: '3' } })).metadata).toEqual({
    b: '茶',
    c: '3',
  });
  const [event] = (await stripe.events.list({ type: 'customer.upd*' })).data;
  expect(event?.data.previous_attributes).toEqual({ metadata: { a: '1', c: null } });

  const tooMany = Object.fromEntries(Array.from({ length: 49 }, (_, index) => [`key${index}`, 'v']));
  for (const metadata of [tooMany, { ['k'.repeat(41)]: 'v' }, { k: 'v'.repeat(501) }]) {
    expect((await failureOf(stripe.customers.update(id, { metadata }))).param).toMatch(/^metadata/);
  }
  expect((await stripe.customers.update(id, { metadata: '' })).metadata).toEqual({});
  const { body } = await send('POST', `/v1/customers/${id}`, 'metadata[__proto__]=kept');
  expect(JSON.stringify(body.metadata)).toBe('{"__proto__":"kept"}');
});

test('customers made in one second page in a stable order, newest first', async () => {
  const { stripe, gateway } = await startWorld();
  const create = () => (gateway.call('POST', '/v1/customers').body as { id: string }).id;
  const [a, b, c] = [create(), create(), create()];
  expect(await stripe.customers.list({ limit: 1, starting_after: b })).toMatchObject({
    data: [{ id: a }],
    has_more: false,
  });
  expect(idsOf(await stripe.customers.list({ limit: 1, ending_before: b }))).toEqual([c]);
  expect(idsOf(await stripe.customers.list({ ending_before: a }))).toEqual([c, b]);
  for (const params of [
    { limit: 0 },
    { limit: 101 },
    { starting_after: 'cus_0' },
    { starting_after: a, ending_before: c },
  ]) {
    expect((await failureOf(stripe.customers.list(params))).statusCode).toBe(400);
  }

  gateway.clock.advance(DAY_MS);
  const { id, created } = await stripe.customers.create();
  expect(idsOf(await stripe.customers.list({ created }))).toEqual([id]);
  expect(idsOf(await stripe.customers.list({ created: { lt: created } }))).toEqual([c, b, a]);
  for await (const customer of stripe.customers.list({ limit: 1 })) await stripe.customers.del(customer.id);
  expect((await stripe.customers.list()).data).toEqual([]);
});

test('expand goes through lists and links, four levels deep, and leaves the stored object alone', async () => {
  const { stripe } = await startWorld();
  const { id: customer } = await stripe.customers.create({ source: 'tok_visa' });
  const { id: charge } = await stripe.charges.create({ amount: 500, currency: 'usd', customer });
  await stripe.refunds.create({ charge });
  const { data } = await stripe.refunds.list({
    expand: ['data.charge.customer.default_source', 'data.charge.refunds'],
  });
  expect(data).toMatchObject([
    { charge: { customer: { default_source: { last4: '4242' } }, refunds: { data: [{ charge }] } } },
  ]);
  const plain = await stripe.charges.retrieve(charge);
  expect([plain.customer, plain.refunds]).toEqual([customer, undefined]);
  for (const path of ['charge', 'data.charge.customer.default_source.customer']) {
    expect((await failureOf(stripe.refunds.list({ expand: [path] }))).param).toBe('expand');
  }
});

test('one idempotency key gives one refund and one event, and refuses other parameters', async () => {
  const { stripe, gateway } = await startWorld();
  const { id: charge } = await stripe.charges.create(CHARGE);
  const key = { idempotencyKey: 'refund-1' };
  const first = await stripe.refunds.create({ charge, amount: 700 }, key);
  const second = await stripe.refunds.create({ amount: 700, charge }, key);
  expect(second).toEqual(first);
  expect(second.lastResponse.headers).toMatchObject({
    'idempotent-replayed': 'true',
    'original-request': first.lastResponse.requestId,
  });
  const { data } = await stripe.events.list({ type: 'refund.created' });
  expect(data).toMatchObject([
    { request: { id: first.lastResponse.requestId, idempotency_key: 'refund-1' } },
  ]);
  expect((await failureOf(stripe.refunds.create({ charge, amount: 800 }, key))).rawType).toBe(
    'idempotency_error',
  );
  expect((await failureOf(stripe.customers.create({}, key))).rawType).toBe('idempotency_error');

  expect((await createSdk(gateway, {}, 'sk_test_other').customers.create({}, key)).object).toBe('customer');
  gateway.clock.advance(DAY_MS);
  expect((await stripe.refunds.create({ charge, amount: 800 }, key)).amount).toBe(800);
});

test('a decline is replayed, while a malformed request leaves its key free', async () => {
  const { stripe } = await startWorld();
  const key = { idempotencyKey: 'order-1' };
  await failureOf(stripe.charges.create({ ...CHARGE, source: undefined }, key));
  const decline = () => failureOf(stripe.charges.create({ ...CHARGE, source: 'tok_chargeDeclined' }, key));
  const { charge } = await decline();
  expect(await decline()).toMatchObject({ statusCode: 402, charge });
  expect(idsOf(await stripe.charges.list())).toEqual([charge]);
});

test('payment_method_types is taken until endive', async () => {
  const { gateway } = await startWorld();
  const params = {
    amount: 500,
    currency: 'usd',
    payment_method_types: ['card'],
    payment_method: 'pm_card_visa',
    confirm: true,
  };
  const { body } = gateway.call('POST', '/v1/payment_intents', params, { version: '2026-03-25.dahlia' });
  expect(body).toMatchObject({
    status: 'succeeded',
    payment_method_types: ['card'],
    automatic_payment_methods: null,
  });
  expect(gateway.call('POST', '/v1/payment_intents', params).body).toMatchObject({
    error: {
      param: 'payment_method_types',
      message: expect.stringContaining('allowed_payment_method_types'),
    },
  });
});

test.each([BASIL, '2020-08-27'])(
  'under %s a promotion code takes and shows its coupon directly',
  async (version) => {
    const { gateway, stripe, send } = await startWorld();
    const { id: coupon } = await stripe.coupons.create({ percent_off: 10 });
    const create = (form: string) => send('POST', '/v1/promotion_codes', form, { 'stripe-version': version });
    const { body, headers } = await create(`coupon=${coupon}&metadata[object]=promotion_code`);
    expect(headers.get('stripe-version')).toBe(version);
    expect(body).toMatchObject({
      coupon: { id: coupon, percent_off: 10 },
      metadata: { object: 'promotion_code' },
    });
    expect(body).not.toHaveProperty('promotion');
    expect((await create('coupon=nothing')).body).toMatchObject({
      error: { code: 'resource_missing', param: 'coupon' },
    });
    expect((await create('promotion[type]=coupon')).body).toMatchObject({
      error: { code: 'parameter_unknown' },
    });
    expect((await stripe.promotionCodes.retrieve(String(body.id))).promotion).toEqual({
      type: 'coupon',
      coupon,
    });
    expect(gateway.call('POST', '/v1/promotion_codes', { coupon }).status).toBe(400);
  },
);

test('a call in process shares the state and the rules, but not the journal or the faults', async () => {
  const { gateway, stripe } = await startWorld();
  gateway.faults.add({ operation: 'charges.create', fault: { kind: 'timeout' } });
  const charge = gateway.call('POST', '/v1/charges', { ...CHARGE, capture: true }).body as {
    id: string;
    amount: number;
  };
  charge.amount = 1;
  expect(gateway.call('POST', '/v1/charges', { ...CHARGE, amount: 1.5 }).status).toBe(400);
  expect(gateway.call('GET', '/v1/charges?limit=1', {}, { key: 'sk_test_other' }).body).toMatchObject({
    data: [],
  });
  expect(gateway.journal.entries()).toEqual([]);
  expect((await stripe.charges.retrieve(charge.id)).amount).toBe(3000);
});

test('ids come from the seed, and keys never do', async () => {
  const worlds = await Promise.all([7, 7, 8].map((seed) => startWorld({ seed })));
  const [first, same, other] = await Promise.all(worlds.map(({ stripe }) => stripe.customers.create()));
  expect(same?.id).toBe(first?.id);
  expect(other?.id).not.toBe(first?.id);
  expect(new Set(worlds.map(({ gateway }) => gateway.env.STRIPE_API_KEY)).size).toBe(3);
});
