import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { AlipaySdk } from 'alipay-sdk';
import Stripe from 'stripe';
import { expect, onTestFinished, test } from 'vitest';
import { createStripeControlClient } from '../../src/gateways/index.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const BASIC = 'alipay/page-pay/basic';

/** Starts a command that serves until it is interrupted, and returns the line of JSON that it prints. */
async function serving(args: string[]) {
  const server = paygym([...args, '--json']);
  onTestFinished(async () => {
    server.kill('SIGINT');
    expect((await server).exitCode).toBe(0);
  });
  const [line] = await once(createInterface({ input: server.stdout }), 'line');
  return JSON.parse(line);
}

async function queryUnknownTrade(env: Record<string, string>) {
  const sdk = new AlipaySdk({
    gateway: env.ALIPAY_GATEWAY_URL,
    endpoint: env.ALIPAY_ENDPOINT,
    appId: env.ALIPAY_APP_ID ?? '',
    privateKey: env.ALIPAY_APP_PRIVATE_KEY ?? '',
    keyType: 'PKCS8',
    alipayPublicKey: env.ALIPAY_PUBLIC_KEY,
  });
  return (await sdk.exec('alipay.trade.query', { bizContent: { outTradeNo: 'A1' } }, { validateSign: true }))
    .subCode;
}

test.each(['bubblewrap', 'none'])('a solved workspace scores 100% with the sandbox %s', async (sandbox) => {
  const folder = join(await scratchFolder(), 'my 茶 shop');
  expect((await paygym(['start', BASIC, folder, '--reference'])).exitCode).toBe(0);
  const { exitCode, stdout } = await paygym([
    'grade',
    BASIC,
    folder,
    '--seed',
    '7',
    '--sandbox',
    sandbox,
    '--json',
  ]);
  const grade = JSON.parse(stdout);
  expect(grade.items.filter(({ status }: { status: string }) => status !== 'pass')).toEqual([]);
  expect(grade).toMatchObject({ task: BASIC, seed: 7, outcome: 'graded', score: 1, safe: null });
  expect(grade.taskDigest).toMatch(/^[0-9a-f]{16}$/);
  expect(exitCode).toBe(0);
});

test('gateway --json prints settings that the official SDK works with', async () => {
  const { url, controlUrl, env } = await serving(['gateway', 'alipay', '--port', '0']);
  expect(new URL(controlUrl).port).not.toBe(new URL(url).port);
  expect(await queryUnknownTrade(env)).toBe('ACQ.TRADE_NOT_EXIST');

  const second = await paygym(['gateway', 'alipay', '--port', new URL(url).port]);
  expect(second.exitCode).toBe(2);
  expect(second.stderr).toContain(new URL(url).port);
});

test('gateway alipay --certificates --aes prints settings that the official SDK works with', async () => {
  const folder = join(await scratchFolder(), 'certificates');
  const { env } = await serving(['gateway', 'alipay', '--certificates', folder, '--aes']);
  const sdk = new AlipaySdk({
    appId: env.ALIPAY_APP_ID ?? '',
    privateKey: env.ALIPAY_APP_PRIVATE_KEY ?? '',
    keyType: 'PKCS8',
    gateway: env.ALIPAY_GATEWAY_URL,
    endpoint: env.ALIPAY_ENDPOINT,
    appCertPath: env.ALIPAY_APP_CERT_PATH,
    alipayPublicCertPath: env.ALIPAY_PUBLIC_CERT_PATH,
    alipayRootCertPath: env.ALIPAY_ROOT_CERT_PATH,
    encryptKey: env.ALIPAY_AES_KEY,
  });
  const reply = await sdk.exec('alipay.trade.query', {
    bizContent: { out_trade_no: 'A' },
    needEncrypt: true,
  });
  expect(reply.subCode).toBe('ACQ.TRADE_NOT_EXIST');
});

test('serve prints the settings for an app on the chosen port', async () => {
  const { env } = await serving(['serve', BASIC, '--app-port', '4321']);
  expect(env).toMatchObject({
    PORT: '4321',
    APP_BASE_URL: 'http://127.0.0.1:4321',
    PAYMENT_POLL_INTERVAL_MS: '100',
  });
  expect(await queryUnknownTrade(env)).toBe('ACQ.TRADE_NOT_EXIST');
});

test('gateway stripe serves the official SDK, the Checkout page and the control API from the build', async () => {
  const { url, controlUrl, env } = await serving(['gateway', 'stripe']);
  const stripe = new Stripe(env.STRIPE_API_KEY, {
    host: '127.0.0.1',
    port: new URL(url).port,
    protocol: 'http',
  });
  const price_data = { currency: 'jpy', unit_amount: 1300, product_data: { name: 'Teapot' } };
  const session = await stripe.checkout.sessions.create({
    mode: 'payment',
    success_url: url,
    line_items: [{ price_data, quantity: 1 }],
  });
  expect(await (await fetch(session.url ?? '')).text()).toContain('1,300');
  expect(await (await fetch(`${url}/v3/`)).text()).toContain('createEmbeddedCheckoutPage');

  const control = createStripeControlClient(controlUrl);
  await stripe.charges.create({ amount: 1300, currency: 'jpy', source: 'tok_visa' });
  expect(await control.ledger.entries()).toMatchObject([{ amountMinor: 1300 }]);
  await expect(control.buyer.authenticate('pi_unknown')).rejects.toThrow('pi_unknown');
});
