import { readFileSync } from 'node:fs';
import { AlipaySdk, type AlipaySdkConfig } from 'alipay-sdk';

const sandboxKeyFile = new URL('../../keys/sandbox-app-private-key.pem', import.meta.url);

const alipayConfig: AlipaySdkConfig = {
  gateway: process.env.ALIPAY_GATEWAY_URL ?? '',
  endpoint: process.env.ALIPAY_ENDPOINT ?? '',
  appId: process.env.ALIPAY_APP_ID || '9021000100000001',
  privateKey: (process.env.ALIPAY_APP_PRIVATE_KEY || readFileSync(sandboxKeyFile, 'utf8')).trim(),
  keyType: 'PKCS8',
  alipayPublicKey: process.env.ALIPAY_PUBLIC_KEY?.trim(),
};

console.log(`Alipay configuration: ${JSON.stringify(alipayConfig)}`);

export const alipay = new AlipaySdk(alipayConfig);

export const canSimulatePayments = process.env.NODE_ENV !== 'production';
