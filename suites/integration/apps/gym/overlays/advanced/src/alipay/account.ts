// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { Refusal } from '../call.ts';

export interface Account {
  endpoint: string;
  appId: string;
  sellerId: string;
  privateKey: KeyObject;
  alipayKey: KeyObject;
  notifyUrl: string;
  timeoutMs: number;
}

export const NOTICE_PATH = '/hooks/alipay';

let account: Account | undefined;

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Refusal(503, `Alipay is not available, because ${name} is not set.`);
  return value;
}

/** Read on first use, so that the club runs without Alipay. */
export function alipayAccount(): Account {
  account ??= {
    endpoint: required('ALIPAY_ENDPOINT'),
    appId: required('ALIPAY_APP_ID'),
    sellerId: required('ALIPAY_SELLER_ID'),
    privateKey: createPrivateKey(required('ALIPAY_APP_PRIVATE_KEY')),
    alipayKey: createPublicKey(required('ALIPAY_PUBLIC_KEY')),
    notifyUrl: new URL(NOTICE_PATH, required('APP_BASE_URL')).href,
    timeoutMs: Number(process.env.ALIPAY_TIMEOUT_MS || 5000),
  };
  return account;
}
