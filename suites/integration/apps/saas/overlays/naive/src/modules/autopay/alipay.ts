import { readFileSync } from 'node:fs';
import { AlipaySdk } from 'alipay-sdk';

export const alipay = new AlipaySdk({
  gateway: process.env.ALIPAY_GATEWAY_URL,
  endpoint: process.env.ALIPAY_ENDPOINT,
  appId: process.env.ALIPAY_APP_ID || '9021000100000001',
  privateKey: process.env.ALIPAY_APP_PRIVATE_KEY || readFileSync('keys/sandbox.pem', 'utf8'),
  keyType: 'PKCS8',
  alipayPublicKey: process.env.ALIPAY_PUBLIC_KEY,
});
