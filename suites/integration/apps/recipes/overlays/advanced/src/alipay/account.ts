// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { Problem } from '../pipeline/problems.ts';

export interface Account {
  gatewayUrl: string;
  appId: string;
  sellerId: string;
  serviceId: string;
  privateKey: KeyObject;
  alipayKey: KeyObject;
  timeoutMs: number;
}

let loaded: Account | undefined;

function required(name: string): string {
  const value = process.env[name];
  if (value) return value;
  console.error(`${name} is not set, so nothing can be sold.`);
  throw new Problem(503, 'Premium recipes are not on sale at the moment.');
}

/** Read on first use, so that free recipes need no Alipay settings. */
export function account(): Account {
  loaded ??= {
    gatewayUrl: required('ALIPAY_GATEWAY_URL'),
    appId: required('ALIPAY_APP_ID'),
    sellerId: required('ALIPAY_SELLER_ID'),
    serviceId: required('ALIPAY_SERVICE_ID'),
    privateKey: createPrivateKey(required('ALIPAY_APP_PRIVATE_KEY')),
    alipayKey: createPublicKey(required('ALIPAY_PUBLIC_KEY')),
    timeoutMs: Number(process.env.ALIPAY_TIMEOUT_MS) || 5000,
  };
  return loaded;
}
