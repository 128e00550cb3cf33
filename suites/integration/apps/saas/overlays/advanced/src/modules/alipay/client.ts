// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AlipaySdk } from 'alipay-sdk';
import { Problem } from '../../platform/problem.ts';
import { numberFromEnvironment } from '../../platform/settings.ts';

export type Fields = Record<string, string | undefined>;

export type Reply =
  | { kind: 'ok'; fields: Fields }
  | { kind: 'refused'; code: string }
  // The call may or may not have taken effect.
  | { kind: 'unknown' };

export interface Alipay {
  sdk: AlipaySdk;
  appId: string;
  sellerId: string;
}

const timeout = numberFromEnvironment('ALIPAY_TIMEOUT_MS', 5000);

async function connect(): Promise<Alipay | undefined> {
  const gateway = process.env.ALIPAY_GATEWAY_URL;
  const endpoint = process.env.ALIPAY_ENDPOINT;
  const appId = process.env.ALIPAY_APP_ID;
  const sellerId = process.env.ALIPAY_SELLER_ID;
  const privateKey = process.env.ALIPAY_APP_PRIVATE_KEY?.trim();
  const alipayPublicKey = process.env.ALIPAY_PUBLIC_KEY?.trim();
  if (!gateway || !endpoint || !appId || !sellerId || !privateKey || !alipayPublicKey) return undefined;
  const { AlipaySdk } = await import('alipay-sdk');
  const sdk = new AlipaySdk({
    gateway,
    endpoint,
    appId,
    privateKey,
    keyType: 'PKCS8',
    alipayPublicKey,
    timeout,
  });
  return { sdk, appId, sellerId };
}

const alipay = await connect();

export const hasAlipay = alipay !== undefined;

export function requireAlipay(): Alipay {
  if (!alipay) throw new Problem(503, 'Alipay is not set up.');
  return alipay;
}

/** Calls API v3. The SDK throws unless a successful reply has Alipay's signature. */
export async function callAlipay(
  verb: 'GET' | 'POST',
  path: string,
  values: Record<string, string | object>,
): Promise<Reply> {
  const { sdk } = requireAlipay();
  const options = verb === 'GET' ? { query: values as Record<string, string> } : { body: values };
  try {
    const { data } = await sdk.curl<Fields>(verb, `/v3/alipay/${path}`, options);
    return { kind: 'ok', fields: data };
  } catch (error) {
    const { code = '', responseHttpStatus } = error as { code?: string; responseHttpStatus?: number };
    // Business codes are in capitals. A system error comes as one, but says nothing about what happened.
    const isRefusal = responseHttpStatus === 400 && /^[A-Z_.]+$/.test(code) && !code.endsWith('SYSTEM_ERROR');
    if (isRefusal) return { kind: 'refused', code };
    console.warn(`Alipay's ${path} gave no usable answer: ${error}`);
    return { kind: 'unknown' };
  }
}

/** Whether Alipay signed this notification, for our application and our account. */
export function isForUs(fields: Fields): boolean {
  const { sdk, appId, sellerId } = requireAlipay();
  if (!fields.sign || fields.sign_type !== 'RSA2') return false;
  if (!sdk.checkNotifySignV2(fields)) return false;
  if (fields.app_id !== appId) return false;
  return (fields.seller_id ?? fields.partner_id) === sellerId;
}
