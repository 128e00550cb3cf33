// Whatever an app sends, a simulator answers or refuses. Status 500 is how it reports a bug of its own.
import { sign } from 'node:crypto';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { METHODS } from '../../src/gateways/alipay/methods/table.js';
import { ENDPOINTS } from '../../src/gateways/stripe/wire/router.js';
import { CHARGE, startWorld as startStripe } from '../gateways/stripe/world.js';
import { keys, startWorld as startAlipay } from '../gateways/world.js';
import { damaged, fuzz, TRAP_NAMES } from './fuzz.js';

const SCALARS = [
  '',
  '0',
  '1',
  '-1',
  '1.005',
  '3000',
  '99999999999999',
  '9007199254740991',
  'true',
  '😀',
  ...TRAP_NAMES,
];

/** Not `fetch`, which tidies headers and takes several times as long. */
function post(url: string, headers: Record<string, string>, body: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const sending = request(url, { method: 'POST', headers }, async (reply) =>
      resolve(`${reply.statusCode} ${await text(reply)}`),
    );
    sending.on('error', reject).end(body);
  });
}

function isHeaderText(header: string): boolean {
  return /^[ -~]*$/.test(header);
}

test("Stripe's routes answer or refuse any values of their parameters", async () => {
  const { gateway } = await startStripe({ mayDeliverTo: () => false });
  const ids = new Map<string, string>();
  function make(route: string, params: object): string {
    const { body } = gateway.call('POST', `/v1/${route}`, params);
    const { id, object } = body as { id: string; object: string };
    expect(id, JSON.stringify(body)).toBeDefined();
    ids.set(object, id);
    return id;
  }
  const customer = make('customers', { source: 'tok_visa' });
  const product = make('products', { name: 'Tea' });
  const terms = { product, currency: 'usd', unit_amount: 500, recurring: { interval: 'month' } };
  const price = make('prices', terms);
  const usual: Record<string, Record<string, unknown>> = {
    charges: CHARGE,
    prices: terms,
    payment_intents: { amount: 3000, currency: 'usd', payment_method: 'pm_card_visa' },
    refunds: { charge: make('charges', CHARGE), amount: 1 },
    coupons: { percent_off: 10 },
    subscriptions: { customer, items: [{ price }] },
    invoices: { customer },
    invoiceitems: { customer, amount: 100, currency: 'usd' },
    'checkout/sessions': {
      mode: 'subscription',
      success_url: 'http://a.test',
      line_items: [{ price, quantity: 1 }],
    },
  };
  for (const [route, params] of Object.entries(usual)) make(route, params);

  const scalar = fc.constantFrom(...SCALARS, ...ids.values(), 'usd', 'now', 'year');
  const inner = fc.constantFrom('0', 'price', 'quantity', 'interval_count', 'gt', 'enabled', ...TRAP_NAMES);
  const group = (value: fc.Arbitrary<unknown>) => fc.dictionary(inner, value, { maxKeys: 2 });
  const value = fc.oneof({ weight: 4, arbitrary: scalar }, group(scalar), group(group(scalar)));
  const calls = ENDPOINTS.map((endpoint) => {
    const name = fc.constantFrom('expand', ...Object.keys(endpoint.route.parameters));
    return fc.tuple(fc.constant(endpoint), fc.dictionary(name, value, { maxKeys: 2 }));
  });
  const call = ([{ route, objectName }, params]: [(typeof ENDPOINTS)[number], object]) => {
    const [verb, pattern = ''] = route.pattern.split(' ') as ['GET' | 'POST' | 'DELETE', string];
    // A deleted customer or product would turn most later calls into the same refusal.
    const id = verb === 'DELETE' ? 'constructor' : (ids.get(objectName) ?? '__proto__');
    const path = pattern.replace(':id', id).replace(':parent', customer);
    const base = verb === 'POST' ? usual[pattern.slice('/v1/'.length)] : undefined;
    expect(gateway.call(verb, path, { ...base, ...params }).status).toBeLessThan(500);
  };
  await fuzz(fc.oneof(...calls), call, 500);
});

test("Stripe's key and version headers are read or refused", async () => {
  const { gateway } = await startStripe();
  const header = (valid: string) => damaged(valid, [...' ;.:=-', 'Basic', '2020', '99']).filter(isHeaderText);
  const headers = fc.oneof(
    fc.record({ authorization: header('Bearer sk_test_a') }),
    fc.record({
      authorization: fc.constant('Bearer sk_test_a'),
      'stripe-version': header('2024-06-20.acacia'),
    }),
  );
  const send = async (sent: Record<string, string>) =>
    expect(await post(`${gateway.url}/v1/customers`, sent, '')).toMatch(/^(200|400|401) /);
  await fuzz(headers, send, 60);
});

const ORDER = {
  out_trade_no: 'paid',
  out_order_no: 'hold',
  out_request_no: 'first',
  subject: 'Tea',
  order_title: 'Tea',
  total_amount: '50.00',
  amount: '1.00',
  refund_amount: '0.01',
};
const OTHER_FIELDS =
  `agreement_params auth_code auth_no bill_date bill_type buyer_id client_session payment_proof
  period_rule_params product_code scene time_expire timeout_express trade_no`.split(/\s+/);

test("Alipay's methods answer or refuse any signed fields", async () => {
  const world = await startAlipay({ delivery: 'manual' });
  world.pay('paid');
  const auth = `app_id=${world.gateway.env.ALIPAY_APP_ID},nonce=a,timestamp=1`;
  const methods = [...METHODS].filter(([, method]) => method.caller === 'server' && method.verb === 'POST');
  const value = fc.oneof(
    fc.constantFrom(...SCALARS, '9999-12', '0000-01-01', '9999-12-31 23:59:59', '99999999999d', 'trade'),
    fc.jsonValue({ maxDepth: 1 }),
    fc.constant({ toString: 1 }),
  );
  const fields = fc.dictionary(fc.constantFrom(...Object.keys(ORDER), ...OTHER_FIELDS), value, {
    maxKeys: 3,
  });
  const call = async ([method, changes]: [string, object]) => {
    const path = `/v3/${method.replaceAll('.', '/')}`;
    const body = JSON.stringify({ ...ORDER, ...changes });
    const signature = sign('sha256', Buffer.from(`${auth}\nPOST\n${path}\n${body}\n`), keys.app.privateKey);
    const authorization = `ALIPAY-SHA256withRSA ${auth},sign=${signature.toString('base64')}`;
    const reply = await post(world.gateway.url + path, { authorization }, body);
    expect(reply).toMatch(/^(200|4\d\d) /);
    expect(reply).not.toContain('invalid-signature');
  };
  await fuzz(fc.tuple(fc.constantFrom(...methods.map(([name]) => name)), fields), call, 100);
});

test("a damaged signature header is refused by Alipay's simulator", async () => {
  const { gateway } = await startAlipay();
  const valid = `ALIPAY-SHA256withRSA app_id=${gateway.env.ALIPAY_APP_ID},nonce=a,timestamp=1,sign=QUJD`;
  const send = async (authorization: string) =>
    expect(await post(`${gateway.url}/v3/alipay/trade/query`, { authorization }, '{}')).toMatch(/^40[01] /);
  await fuzz(damaged(valid, [...',= ', ',sign=', ',app_cert_sn=']).filter(isHeaderText), send, 60);
});
