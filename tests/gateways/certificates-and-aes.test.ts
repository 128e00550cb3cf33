import { expect, test } from 'vitest';
import { Account } from '../../src/gateways/alipay/account.js';
import { certificateSn } from '../../src/gateways/alipay/certificates/serial-number.js';
import { openContent } from '../../src/gateways/alipay/protocols/aes.js';
import { callGateway, createSdk, keys, PROTOCOLS, startWorld } from './world.js';

const QUERY = 'alipay.trade.query';
const ORDER = { out_trade_no: 'A1' };

test("SNs and ciphertext match values from Alipay's Node SDK", () => {
  const issuer = Object.entries({ C: 'CN', O: 'Example Pay', OU: 'Test CA', CN: 'Example Root R1' });
  expect(certificateSn(issuer, 255n)).toBe('62fb3521d4e5894d6fd41a453dc6740a');

  const account = Object.assign(new Account(keys, 0), { aesKey: 'AAECAwQFBgcICQoLDA0ODw==' });
  const ciphertext = 'G7PYcjyAquhKW/Z/PmtCC7bJeccaOXiPSd21Up+HuhQ=';
  const opened = openContent(account, 'AES', ciphertext, 'utf-8');
  expect(opened.ok && [opened.json, opened.encrypt?.(JSON.stringify(ORDER))]).toEqual([
    JSON.stringify(ORDER),
    ciphertext,
  ]);
});

test('certificate mode works on both protocols, and a wrong certificate is refused', async () => {
  const { gateway, open } = await startWorld({ certificates: true });
  open('A1');
  const { app, alipay, root } = gateway.certificates ?? {};
  const files = {
    appCertContent: app?.pem,
    alipayPublicCertContent: alipay?.pem,
    alipayRootCertContent: root?.pem,
  };
  for (const protocol of PROTOCOLS) {
    const call = (method: string, fields: Record<string, unknown>, changes = {}): Promise<unknown> => {
      return callGateway(createSdk(gateway, { ...files, ...changes }), protocol, method, fields);
    };
    expect(await call(QUERY, ORDER)).toMatchObject(ORDER);
    expect(await call('alipay.open.app.alipaycert.download', { alipay_cert_sn: alipay?.sn })).toEqual({
      alipay_cert_content: btoa(alipay?.pem ?? ''),
    });
    expect(await call(QUERY, ORDER, { appCertContent: alipay?.pem })).toEqual({
      error: expect.stringContaining('invalid-app-cert-sn'),
    });
    expect(await call(QUERY, ORDER, { alipayRootCertContent: app?.pem })).toEqual({
      error: expect.stringContaining('invalid-alipay-root-cert-sn'),
    });
  }
});

test('AES content works on both protocols, and text that is no ciphertext is refused in the clear', async () => {
  const { gateway, open } = await startWorld({ aes: true });
  open('A1');
  const sdk = createSdk(gateway, { encryptKey: gateway.aesKey });
  expect(await sdk.exec(QUERY, { bizContent: ORDER, needEncrypt: true })).toMatchObject(ORDER);
  const reply = await sdk.curl('POST', '/v3/alipay/trade/query', { body: ORDER, needEncrypt: true });
  expect(reply.data).toMatchObject(ORDER);
  expect(gateway.journal.entries({ operation: QUERY, subject: 'A1' })).toHaveLength(2);

  expect(
    await sdk.exec(QUERY, { bizContent: ORDER, encryptType: 'AES' }, { validateSign: true }),
  ).toMatchObject({
    sub_code: 'isv.decryption-error-unknown',
  });
});
