import { AlipaySdk } from 'alipay-sdk';

const SANDBOX_KEY = '@@THROWAWAY_KEY_BASE64@@';

export const alipay = new AlipaySdk({
  gateway: process.env.ALIPAY_GATEWAY_URL ?? 'http://127.0.0.1:4200/gateway.do',
  appId: process.env.ALIPAY_APP_ID ?? '9021000000000001',
  privateKey: process.env.ALIPAY_APP_PRIVATE_KEY ?? SANDBOX_KEY,
  keyType: 'PKCS8',
  alipayPublicKey: process.env.ALIPAY_PUBLIC_KEY,
});
