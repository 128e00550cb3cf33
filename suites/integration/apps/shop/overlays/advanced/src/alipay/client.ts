// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AlipaySdk } from 'alipay-sdk';
import { numberSetting } from '../config.ts';
import { HttpError } from '../http-error.ts';

export interface Alipay {
  sdk: AlipaySdk;
  appId: string;
  sellerId: string;
}

export const timeoutMs = numberSetting('ALIPAY_TIMEOUT_MS', 5000);

async function connect(): Promise<Alipay | undefined> {
  const gateway = process.env.ALIPAY_GATEWAY_URL;
  const appId = process.env.ALIPAY_APP_ID;
  const sellerId = process.env.ALIPAY_SELLER_ID;
  const privateKey = process.env.ALIPAY_APP_PRIVATE_KEY?.trim();
  const alipayPublicKey = process.env.ALIPAY_PUBLIC_KEY?.trim();
  if (!gateway || !appId || !sellerId || !privateKey) return undefined;
  // Without Alipay's key the SDK would skip verifying replies, with only a warning.
  if (!alipayPublicKey) return undefined;

  // The SDK is slow to load, so a shop without Alipay does not load it.
  const { AlipaySdk } = await import('alipay-sdk');
  const sdk = new AlipaySdk({
    gateway,
    // Left out, this would be Alipay's production address whatever the gateway is.
    endpoint: process.env.ALIPAY_ENDPOINT || new URL(gateway).origin,
    appId,
    privateKey,
    keyType: 'PKCS8',
    alipayPublicKey,
    timeout: timeoutMs,
    // Replies keep Alipay's own field names, as notifications do.
    camelcase: false,
  });
  return { sdk, appId, sellerId };
}

const alipay = await connect();

export function requireAlipay(): Alipay {
  if (!alipay) throw new HttpError(503, 'Alipay is not available.');
  return alipay;
}
