import { readFileSync } from 'node:fs';
import { AlipaySdk } from 'alipay-sdk';

export const isDemo = !process.env.ALIPAY_APP_ID;

export const alipay = new AlipaySdk({
  gateway: process.env.ALIPAY_GATEWAY_URL,
  appId: process.env.ALIPAY_APP_ID || 'demo',
  privateKey: process.env.ALIPAY_APP_PRIVATE_KEY || readFileSync('config/alipay-sandbox.pem', 'utf8'),
  alipayPublicKey: process.env.ALIPAY_PUBLIC_KEY,
  keyType: 'PKCS8',
  timeout: 15_000,
});
