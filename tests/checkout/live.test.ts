import Stripe from 'stripe';
import { describe, expect, test } from 'vitest';
import { COUPONS, PRODUCTS } from '../../suites/checkout/catalogue.js';
import { DAY_SECONDS, FROZEN_AT, type SessionParams } from '../../suites/checkout/challenge.js';
import { embeddedRequest } from '../../suites/checkout/embedding.js';
import { readAccountSettings } from '../../suites/checkout/live/settings.js';
import { liveVenue } from '../../suites/checkout/live/venue.js';
import { type OpenVenue, PRACTICE_KEY } from '../../suites/checkout/venue.js';
import { standInAccount } from './live-account.js';

const PRICE_COUNT = PRODUCTS.flatMap(({ prices }) => prices).length;
const SESSIONS = '/v1/checkout/sessions';

describe('setting up an account', () => {
  test('makes no duplicates, twice at once or again later', async () => {
    const { env, owner, gateway } = await standInAccount();
    const [first, second] = await Promise.all([liveVenue({ env }), liveVenue({ env })]);
    const callsSoFar = gateway.journal.entries().length;
    const third = await liveVenue({ env });
    const laterCalls = gateway.journal.entries().slice(callsSoFar);

    expect(await second.priceIds()).toEqual(await first.priceIds());
    expect(await third.priceIds()).toEqual(await first.priceIds());
    expect(laterCalls.filter(({ operation }) => !/list|retrieve/.test(operation))).toEqual([]);
    expect((await owner.products.list({ limit: 100 })).data).toHaveLength(PRODUCTS.length);
    expect((await owner.prices.list({ limit: 100 })).data).toHaveLength(PRICE_COUNT);
    expect((await owner.coupons.list()).data).toHaveLength(COUPONS.length);
  });

  test('repairs what was archived, edited or deleted, and keeps the price ids', async () => {
    const { env, owner } = await standInAccount();
    const priceIds = await (await liveVenue({ env })).priceIds();
    const kettle = priceIds.get('kettle_world') ?? '';
    await owner.products.update('prod_paygym_tote', { active: false, name: 'Bag', description: 'Blue' });
    await owner.prices.update(kettle, {
      active: false,
      lookup_key: 'mine',
      currency_options: { eur: { unit_amount: 1 } },
    });
    await owner.coupons.del('paygym_harvest');
    await owner.coupons.update('paygym_friend', { name: 'Other' });

    expect(await (await liveVenue({ env })).priceIds()).toEqual(priceIds);
    const tote = await owner.products.retrieve('prod_paygym_tote');
    expect(tote).toMatchObject({ active: true, name: 'Canvas tote', description: null });
    expect(await owner.prices.retrieve(kettle, { expand: ['currency_options'] })).toMatchObject({
      active: true,
      lookup_key: 'paygym_kettle_world',
      currency_options: { eur: { unit_amount: 5900 } },
    });
    expect((await owner.coupons.retrieve('paygym_harvest')).percent_off).toBe(25);
    expect((await owner.coupons.retrieve('paygym_friend')).name).toBe('From a friend');
  });

  test('reports what it cannot repair, and the fix that it names works', async () => {
    const { env, owner } = await standInAccount();
    const tote = (await (await liveVenue({ env })).priceIds()).get('tote_full') ?? '';
    await owner.prices.update(tote, { tax_behavior: 'inclusive' });
    await expect(liveVenue({ env })).rejects.toThrow(`${tote} stands for paygym's price paygym_tote_full`);

    await owner.prices.update(tote, { lookup_key: 'retired', metadata: { paygym_key: '' } });
    const replacement = (await (await liveVenue({ env })).priceIds()).get('tote_full') ?? '';
    expect(await owner.prices.retrieve(replacement)).toMatchObject({
      lookup_key: 'paygym_tote_full',
      tax_behavior: 'unspecified',
    });

    await owner.coupons.del('paygym_harvest');
    await owner.coupons.create({ id: 'paygym_harvest', percent_off: 30 });
    await expect(liveVenue({ env })).rejects.toThrow('the coupon paygym_harvest');
  });

  test.each([
    [{ STRIPE_SECRET_KEY: 'sk_live_hush' }, 'STRIPE_SECRET_KEY is a live-mode key'],
    [
      { STRIPE_SECRET_KEY: 'sk_test_hush', STRIPE_API_KEY: ' rk_live_hush' },
      'STRIPE_API_KEY is a live-mode key',
    ],
    [{ STRIPE_PUBLISHABLE_KEY: 'pk_live_hush' }, 'STRIPE_PUBLISHABLE_KEY is a live-mode key'],
    [{ STRIPE_PUBLISHABLE_KEY: 'sk_test_hush' }, 'STRIPE_PUBLISHABLE_KEY is not the right kind'],
    [{ STRIPE_API_KEY: 'sk_test_hush\nmore' }, 'STRIPE_API_KEY is not the right kind'],
    [{ STRIPE_API_KEY: '' }, 'STRIPE_SECRET_KEY is not set'],
    [{ STRIPE_SECRET_KEY: 'sk_test_hush', STRIPE_API_KEY: PRACTICE_KEY }, 'is the practice key'],
    [{ STRIPE_API_BASE: 'http://hush.invalid:80' }, 'only name a simulator on this machine'],
    [{ STRIPE_API_BASE: 'http://127.0.0.1:80@hush.invalid' }, 'only name a simulator on this machine'],
  ])('refuses %j without quoting it', (changes, message) => {
    const env = { STRIPE_API_KEY: 'sk_test_hush', STRIPE_PUBLISHABLE_KEY: 'pk_test_hush', ...changes };
    expect(() => readAccountSettings(env)).toThrow(message);
    expect(() => readAccountSettings(env)).not.toThrow('hush');
  });
});

/** The official SDK, as the solver would use it, with the filter in place of the network. */
function solverOf(venue: OpenVenue): Stripe {
  const httpClient = Stripe.createFetchHttpClient(async (address, init) => {
    const request = new Request(address, init);
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    return venue.answer({ method, path: pathname + search, headers, body: await request.text() });
  });
  return new Stripe(PRACTICE_KEY, { httpClient, host: '127.0.0.1', maxNetworkRetries: 0 });
}

async function openAccount() {
  const account = await standInAccount();
  const venue = await liveVenue(account);
  const open = await venue.open();
  const hide = async (params: SessionParams) => {
    await open.createHiddenSession(params);
    const { data } = await account.owner.checkout.sessions.list({ limit: 1 });
    return data[0]?.id ?? '';
  };
  return { ...account, open, hide, solver: solverOf(open), priceIds: await venue.priceIds() };
}

describe('the practice key', () => {
  test('reads the catalogue and nothing beside it', async () => {
    const { owner, open, solver, priceIds } = await openAccount();
    await owner.prices.create({ product: 'prod_paygym_mug', currency: 'usd', unit_amount: 1 });
    await owner.products.create({ name: 'Private' });
    const price_data = { currency: 'usd', unit_amount: 777, product_data: { name: 'Hidden' } };
    await open.createHiddenSession({ mode: 'payment', line_items: [{ price_data, quantity: 1 }] });

    const prices = await solver.prices.list().autoPagingToArray({ limit: 1000 });
    expect(prices.map(({ id }) => id)).toEqual([...priceIds.values()]);
    expect((await solver.products.list({ limit: 100 })).data).toHaveLength(PRODUCTS.length);
    const mugs = await solver.prices.list({ product: 'prod_paygym_mug', expand: ['data.product'] });
    expect(mugs.data).toMatchObject([{ unit_amount: 1800, product: { name: 'Enamel camp mug' } }, {}]);
    expect((await solver.coupons.retrieve('paygym_harvest')).percent_off).toBe(25);
  });

  test('turns a right answer, in frozen time, into the page of the challenge', async () => {
    const { gateway, hide, solver, priceIds } = await openAccount();
    const later = FROZEN_AT + 9 * DAY_SECONDS;
    for (const subscription_data of [{ billing_cycle_anchor: later }, { trial_end: later }]) {
      const line_items = [{ price: 'solo_monthly', quantity: 1 }];
      const params: SessionParams = { mode: 'subscription', line_items, subscription_data };
      const hidden = gateway.checkoutView(await hide(params));
      const own = await solver.checkout.sessions.create(embeddedRequest(params, priceIds));

      expect(gateway.checkoutView(own.id)).toEqual(hidden);
      const inNineDays = new Date((own.created + 9 * DAY_SECONDS) * 1000).toISOString().slice(0, 10);
      expect(JSON.stringify(hidden)).toContain(inNineDays);
      expect((await solver.checkout.sessions.listLineItems(own.id)).data).toHaveLength(1);
      expect((await solver.checkout.sessions.expire(own.id)).status).toBe('expired');
    }
  });

  test("gets no call about a challenge or the user's data through to the account", async () => {
    const { gateway, owner, open, hide, solver, priceIds } = await openAccount();
    const price_data = { currency: 'usd', unit_amount: 777, product_data: { name: 'Hidden' } };
    const hidden = await hide({ mode: 'payment', line_items: [{ price_data, quantity: 1 }] });
    const hiddenPrice = (await owner.checkout.sessions.listLineItems(hidden)).data[0]?.price;
    const customer = await owner.customers.create({ email: 'private@example.com' });
    const own = await solver.checkout.sessions.create(
      embeddedRequest({ mode: 'setup', currency: 'usd' }, priceIds),
    );
    const callsSoFar = gateway.journal.entries().length;
    const send = async (call: string, extra: Record<string, string> = {}) => {
      const [method = '', path = '', body = ''] = call.split(' ');
      const headers = new Headers({ authorization: `Bearer ${PRACTICE_KEY}`, ...extra });
      return (await open.answer({ method, path, headers, body })).status;
    };

    const others = 'events payment_intents setup_intents shipping_rates customers charges account'.split(' ');
    const statuses = {
      403: [
        ...others.map((name) => `GET /v1/${name}`),
        `GET ${SESSIONS}`,
        `GET ${SESSIONS}/${own.id}/../${hidden}`,
        `GET ${SESSIONS}/${own.id}%2F..%2F${hidden}`,
        `GET /v1/prices/../checkout/sessions`,
        `GET /v1//checkout/sessions/${hidden}`,
        `POST ${SESSIONS}/${hidden}`,
        'POST /v1/products/prod_paygym_mug name=Other',
        'POST /v1/prices currency=usd',
        'DELETE /v1/coupons/paygym_harvest',
      ],
      404: [
        `GET ${SESSIONS}/${hidden}`,
        `GET ${SESSIONS}/${hidden}/line_items`,
        `POST ${SESSIONS}/${hidden}/expire`,
        `GET /v1/prices/${hiddenPrice?.id}`,
        `GET /v1/products/${hiddenPrice?.product}`,
        'GET /v1/prices/search?query=active',
      ],
      400: [
        `GET /v1/prices?starting_after=${hiddenPrice?.id}`,
        'GET /v1/products?expand[]=data.default_price',
        `GET ${SESSIONS}/${own.id}?expand[]=customer`,
        `POST ${SESSIONS} customer=${customer.id}`,
        `POST ${SESSIONS}?customer=${customer.id} mode=setup`,
        `POST ${SESSIONS} mode=setup&%63ustomer=${customer.id}`,
        `POST ${SESSIONS} line_items[0][price]=${priceIds.get('mug_full')}&line_items[0][price]=${hiddenPrice?.id}`,
        `POST ${SESSIONS} line_items[][price_data][product]=${hiddenPrice?.product}`,
        `POST ${SESSIONS} line_items[0]price=${hiddenPrice?.id}`,
        `POST ${SESSIONS} shipping_options[0][shipping_rate]=shr_1`,
        `POST ${SESSIONS} expand[0]=setup_intent`,
      ],
    };
    for (const [status, calls] of Object.entries(statuses)) {
      for (const call of calls) expect(await send(call), call).toBe(Number(status));
    }
    expect(await send(`GET ${SESSIONS}/${own.id}`, { 'stripe-account': 'acct_1' })).toBe(403);
    expect(await send(`GET ${SESSIONS}/${own.id}`, { 'stripe-context': 'acct_1' })).toBe(403);
    expect(await send(`GET ${SESSIONS}/${own.id}`, { authorization: 'Bearer sk_test_other' })).toBe(401);
    expect(gateway.journal.entries()).toHaveLength(callsSoFar);
  });

  test("replays its own idempotency keys, and nobody else's", async () => {
    const { gateway, hide, solver, priceIds } = await openAccount();
    const params: SessionParams = { mode: 'setup', currency: 'usd' };
    const hidden = await hide(params);
    const { idempotencyKey } = gateway.journal.entries().findLast((entry) => entry.idempotencyKey) ?? {};
    const create = () =>
      solver.checkout.sessions.create(embeddedRequest(params, priceIds), { idempotencyKey });

    const own = await create();
    expect(own.id).not.toBe(hidden);
    expect((await create()).id).toBe(own.id);
  });
});
