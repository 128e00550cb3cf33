import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { readCheckConfig } from '../../src/check/config.js';
import type { ShopRequests } from '../../src/contract/app-check.js';
import { AppClient } from '../../src/index.js';
import { UsageError } from '../../src/support/errors.js';
import { packageRoot } from '../../src/support/paths.js';
import { connectByConfig } from '../../suites/integration/check/config-driver.js';
import { handoffIn } from '../../suites/integration/check/handoff.js';
import { environmentWithoutLiveKeys, WITHHELD } from '../../suites/integration/check/live-keys.js';
import checker from '../../suites/integration/check/main.js';
import { expectAccepted } from '../../suites/integration/check/requests.js';
import { UserShop } from '../../suites/integration/check/shop.js';
import { stateOf } from '../../suites/integration/check/statuses.js';
import { scratchFolder } from '../support/scratch.js';
import { ON_ALIPAY } from './fixtures.js';

async function read(config: string | object) {
  const file = join(await scratchFolder(), 'paygym.check.yaml');
  await writeFile(file, typeof config === 'string' ? config : stringify({ ...ON_ALIPAY, ...config }));
  return readCheckConfig(file, checker.providers);
}

describe('the config', () => {
  it('reads the samples of --init and of the docs', async () => {
    const docs = await readFile(join(packageRoot, 'docs/check.md'), 'utf8');
    const examples = [...docs.matchAll(/```yaml\n(provider: [^`]+)```/g)].map(([, yaml = '']) => yaml);
    const configs = await Promise.all(
      [...examples, ...checker.providers.map(checker.sampleConfig)].map(read),
    );
    expect(configs.map(({ provider }) => provider)).toEqual(['stripe', 'alipay', 'alipay', 'stripe']);
  });

  it('reads a BOM, CRLF and other letter case, and keeps the types of JSON', async () => {
    const config = await read(
      '\ufeffProvider: Stripe\r\nSTART: x\r\nOrder: { POST: /o, JSON: { a: 1, b: "1", c: 007, d: true, e: "" }, Price: 19.9 }\r\nPay: post /p\r\nRead: Get /r\r\nJobs: None\r\n',
    );
    expect(config).toMatchObject({
      provider: 'stripe',
      absent: ['jobs'],
      shop: { order: { priceCents: 1990, requests: [{ json: { a: 1, b: '1', c: '007', d: true, e: '' } }] } },
    });
  });

  it.each([
    [{ provider: 'strip' }, /line 1: .*stripe/],
    [{ start: undefined }, /Give "start"/],
    [{ pay: undefined }, /"pay" is missing/],
    [{ pay: '/orders/$id/pay' }, /a method and a path/],
    [{ pay: 'POST http://shop.example/pay' }, /with no host/],
    [{ pay: 'POST /orders/$number/pay' }, /cannot use \$number. It can use \$id/],
    [{ order: 'POST /orders' }, /either \$amount or \$cents/],
    [{ order: { post: '/o', price: '19,90' } }, /such as 19.90/],
    [{ read: { get: '/o', paid: 'done', cancelled: 'Done' } }, /"done" twice/],
    [{ clock: 'POST /clock' }, /\$ms or \$seconds/],
    [{ 'break-hand-over': 'POST /break' }, /Give both/],
    [{ events: ['charge.*'] }, /whole event types/],
    [{ refunt: 'POST /r' }, /refund/],
    [{ driver: 'driver.ts' }, /would not be used/],
    [{ url: 'http://shop.example:3000' }, /not on loopback.*allow-hosts: \[shop.example\]/],
    [{ url: 'http://127.0.0.1.shop.example' }, /not on loopback/],
    [{ url: 'http://localhost@shop.example' }, /no path or password/],
    [{ url: 'http://shop.example', 'allow-hosts': ['other.example'] }, /not on loopback/],
  ])('refuses %j', async (change, message) => {
    const error = await read(change).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(String(error)).toMatch(message);
  });

  it('takes a host that is listed', async () => {
    const config = await read({ url: 'http://Shop.example:3000', 'allow-hosts': 'shop.Example' });
    expect(config.url).toBe('http://shop.example:3000');
  });
});

it("withholds live keys, those of the app's own .env files too", async () => {
  const root = await scratchFolder();
  const folder = join(root, 'shop');
  await mkdir(folder);
  await writeFile(join(root, '.env'), 'ABOVE=sk_live_madeup\n');
  const pem = '-----BEGIN PRIVATE KEY-----\nmade-up\n-----END PRIVATE KEY-----';
  await writeFile(
    join(folder, '.env.local'),
    `export BILLING='rk_live_madeup'\r\nMERCHANT_KEY="${pem}"\nTITLE=Shop\n`,
  );
  await writeFile(join(folder, '.env.example'), 'SAMPLE=sk_live_xxx\n');
  const own = {
    KEYS: '{"a":"sk_live_madeup"}',
    HOOK: 'whsec_madeup',
    ALIPAY_KEY_FILE: 'key.pem',
    JWT_KEY: pem,
  };
  for (const [name, value] of Object.entries(own)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { env } = await environmentWithoutLiveKeys(folder);
  for (const name of ['ABOVE', 'BILLING', 'MERCHANT_KEY', 'KEYS', 'HOOK', 'ALIPAY_KEY_FILE'])
    expect(env[name]).toBe(WITHHELD);
  expect([env.JWT_KEY, env.TITLE, env.SAMPLE]).toEqual([pem, undefined, undefined]);
});

it('does not take the customer for staff, or for another customer', async () => {
  const ada = { headers: { user: 'ada' } };
  const { shop } = await read({ login: { customer: ada, 'other-customer': ada, staff: ada } });
  const { features } = await connectByConfig(shop as ShopRequests, new AppClient(0), {});
  expect(features).toEqual(['handed-over']);
});

it('takes a redirect to the login page for a refusal', () => {
  const reply = { status: 302, text: '', cookies: '', headers: { location: '/accounts/login/?next=/jobs' } };
  expect(() => expectAccepted('jobs', reply)).toThrow('302');
});

it('makes up no count that a driver promised and did not give', async () => {
  const driver = {
    features: ['handed-over'] as const,
    order: async () => ({ id: '1', cents: 100 }),
    pay: async () => ({ status: 200, text: '' }),
    read: async () => ({ state: 'paid' as const }),
  };
  const shop = new UserShop({
    driver,
    gatewayPort: 0,
    handoff: undefined,
    recorder: undefined,
    insistsOnJobs: false,
  });
  const order = await shop.placeOrder({ key: 'k', name: 'Mug', lines: [] });
  await expect(shop.record(order)).rejects.toThrow('no whole number as handedOver');
});

it('refuses a live key in the start command', async () => {
  const config = await read({ start: 'KEY=sk_live_madeup npm start' });
  await expect(checker.chaosTask(config, () => {})).rejects.toThrow('"start" holds a live key');
});

it.each([
  ['url', 'http://127.0.0.1:4100/gateway.do?method=alipay.trade.page.pay'],
  ['qrCode', 'http://127.0.0.1:4100/qr/bax1'],
  ['form', '<form action="http://127.0.0.1:4100/gateway.do?method=alipay.trade.page.pay"></form>'],
  ['orderString', 'app_id=1&method=alipay.trade.app.pay&sign=x'],
  ['clientSecret', 'pi_1_secret_2'],
])('finds a %s among the other fields of an answer', (kind, value) => {
  const text = JSON.stringify({ self: 'http://127.0.0.1:3000/orders/1', data: [{ value }] });
  expect(handoffIn({ status: 201, text }, 4100)).toEqual({ [kind]: value });
  expect(handoffIn({ status: 409, text }, 4100)).toBeUndefined();
});

it("puts the config's statuses before the usual ones, and guesses at none", () => {
  expect(stateOf('Partially-Refunded', {})).toBe('paid');
  expect(stateOf('closed', { paid: ['CLOSED'] })).toBe('paid');
  expect(() => stateOf('processing', {})).toThrow('does not explain');
});
