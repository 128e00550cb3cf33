import { sign } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { type AlipayGateway, startAlipayGateway } from '../../src/gateways/index.js';
import { callGateway, createSdk, keys, PROTOCOLS, startWorld } from './world.js';

const QUERY = 'alipay.trade.query';
const ORDER = { out_trade_no: 'A' };

/** Signs by the written rule, which drops empty values, and sends everything in the body. */
async function postForm(gateway: AlipayGateway, changes: Record<string, string>): Promise<unknown> {
  const fields = {
    app_id: gateway.env.ALIPAY_APP_ID,
    biz_content: '{ "out_trade_no": "A" }',
    charset: 'UTF-8',
    method: QUERY,
    sign_type: 'RSA2',
    timestamp: '2014-07-24 03:07:50',
    version: '1.0',
    ...changes,
  };
  const pairs = Object.entries(fields).filter(([, value]) => value !== '');
  const text = pairs.map(([name, value]) => `${name}=${value}`).sort();
  const signature = sign('sha256', Buffer.from(text.join('&')), keys.app.privateKey).toString('base64');
  const body = new URLSearchParams({ sign: signature, ...fields });
  const response = await fetch(gateway.env.ALIPAY_GATEWAY_URL, { method: 'POST', body });
  expect(response.status).toBe(200);
  return Object.values(await response.json())[0];
}

describe('the form gateway', () => {
  test('accepts an old timestamp, and empty values whether signed or dropped', async () => {
    const { gateway, sdk, open } = await startWorld();
    open('A');
    expect(await postForm(gateway, { notify_url: '', format: 'JSON' })).toMatchObject({ code: '10000' });
    expect(await sdk.exec(QUERY, { notifyUrl: '', bizContent: ORDER })).toMatchObject({ code: '10000' });
  });

  test.each([
    [{ method: '' }, '40001', 'isv.missing-method'],
    [{ app_id: '' }, '40001', 'isv.missing-app-id'],
    [{ sign: '' }, '40001', 'isv.missing-signature'],
    [{ sign_type: '' }, '40001', 'isv.missing-signature-type'],
    [{ timestamp: '' }, '40001', 'isv.missing-timestamp'],
    [{ version: '' }, '40001', 'isv.missing-version'],
    [{ app_id: '1' }, '40002', 'isv.invalid-app-id'],
    [{ sign: 'not base64!' }, '40002', 'isv.invalid-signature'],
    [{ sign_type: 'RSA' }, '40002', 'isv.invalid-signature-type'],
    [{ timestamp: '2026-01-01T00:00:00Z' }, '40002', 'isv.invalid-timestamp'],
    [{ charset: 'Big5' }, '40002', 'isv.invalid-charset'],
    [{ format: 'xml' }, '40002', 'isv.invalid-format'],
    [{ biz_content: '[]' }, '40002', 'isv.illegal-json'],
    [{ biz_content: `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}` }, '40002', 'isv.illegal-json'],
    [{ app_cert_sn: 'abc' }, '40002', 'isv.invalid-parameter'],
    [{ encrypt_type: 'AES' }, '40002', 'isv.decryption-error-unknown'],
    [{ app_auth_token: 'abc' }, '20001', 'aop.invalid-app-auth-token'],
    [{ biz_content: '{}' }, '40004', 'ACQ.INVALID_PARAMETER'],
  ])('bad request %# is refused and journalled', async (changes, code, subCode) => {
    const { gateway } = await startWorld();
    expect(await postForm(gateway, changes)).toMatchObject({ code, sub_code: subCode });
    expect(gateway.journal.entries()).toMatchObject([{ outcome: subCode }]);
  });

  test('an unsupported method is refused with a list of the supported ones', async () => {
    const { sdk } = await startWorld();
    expect(await sdk.exec('alipay.trade.order.settle', { bizContent: ORDER })).toMatchObject({
      code: '40002',
      sub_code: 'isv.invalid-method',
      sub_msg: expect.stringContaining(QUERY),
    });
  });
});

describe('API v3', () => {
  test.each([
    ['POST', '/v3/alipay/trade/order/settle', 'does not support alipay.trade.order.settle'],
    ['POST', '/v3/alipay/trade/page/pay', 'has no v3 path'],
    ['POST', '/v3/alipay.trade.query', 'POST /v3/alipay/trade/query'],
    ['GET', '/v3/alipay/trade/query', 'POST /v3/alipay/trade/query'],
  ] as const)('%s %s is refused', async (verb, path, message) => {
    const { sdk } = await startWorld();
    await expect(sdk.curl(verb, path)).rejects.toMatchObject({
      code: 'invalid-method',
      responseHttpStatus: 400,
      message: expect.stringContaining(message),
    });
  });

  test('the signature covers the query and further Authorization pairs', async () => {
    const { gateway, open } = await startWorld();
    open('A');
    const sdk = createSdk(gateway, { additionalAuthInfo: 'expired_seconds=120' });
    const reply = await sdk.curl('POST', '/v3/alipay/trade/query', { body: ORDER, query: { note: 'a b' } });
    expect(reply.data).toMatchObject(ORDER);
  });

  test('an unsigned request and an encrypted one are refused', async () => {
    const { gateway } = await startWorld();
    const path = '/v3/alipay/trade/query';
    const unsigned = await fetch(`${gateway.url}${path}`, { method: 'POST', body: '{}' });
    expect(await unsigned.json()).toMatchObject({ code: 'missing-signature' });

    const sdk = createSdk(gateway, { encryptKey: 'AAECAwQFBgcICQoLDA0ODw==' });
    await expect(sdk.curl('POST', path, { body: ORDER, needEncrypt: true })).rejects.toThrow(
      'has no AES key',
    );
  });
});

test.each(PROTOCOLS)(
  '%s: a request signed with another key moves no money and meets no fault',
  async (protocol) => {
    const { gateway, pay } = await startWorld();
    pay('A');
    const rule = gateway.faults.add({ fault: { kind: 'timeout' } });
    const privateKey = keys.alipay.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString().trim();
    const sdk = createSdk(gateway, { privateKey });
    const reply = await callGateway(sdk, protocol, 'alipay.trade.refund', { ...ORDER, refund_amount: '50' });
    expect(reply).toEqual({ error: expect.stringMatching(/invalid-signature$/) });
    expect(gateway.trade('A')?.refundedMinor).toBe(0);
    expect(rule.hits).toBe(0);
  },
);

test('an oversized body and an unknown path are refused and journalled', async () => {
  const { gateway } = await startWorld();
  const oversized = await fetch(gateway.env.ALIPAY_GATEWAY_URL, {
    method: 'POST',
    body: 'x'.repeat(300_000),
  });
  expect(oversized.status).toBe(413);
  expect((await fetch(`${gateway.url}/journal`)).status).toBe(404);
  expect(gateway.journal.entries().map((entry) => entry.outcome)).toEqual(['body-too-large', 'not-found']);
});

test('bad settings are refused with the fix', async () => {
  const { gateway } = await startWorld();
  await expect(startAlipayGateway({ keys, port: gateway.port })).rejects.toThrow('is already in use');
  await expect(startAlipayGateway({ keys, controlPort: 70_000 })).rejects.toThrow('is not a port');
  await expect(startAlipayGateway({ keys, allowHosts: ['http://shop.test'] })).rejects.toThrow('no scheme');
});
