// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AlipaySdk } from 'alipay-sdk';
import { Problem } from '../problem.ts';
import { wholeNumberSetting } from '../settings.ts';

export type Fields = Record<string, string | undefined>;

export type Answer =
  | { kind: 'done'; fields: Fields }
  // It worked, but names no trade, as when a refund query finds nothing.
  | { kind: 'nothing' }
  | { kind: 'refused'; reason: string }
  // Also for a customer who has yet to enter a password.
  | { kind: 'unknown' };

const TIMEOUT_MS = wholeNumberSetting('ALIPAY_TIMEOUT_MS', 5000);

let sdk: AlipaySdk | undefined;

export function requireAlipay(): AlipaySdk {
  if (sdk) return sdk;
  const gateway = process.env.ALIPAY_GATEWAY_URL;
  const appId = process.env.ALIPAY_APP_ID;
  const privateKey = process.env.ALIPAY_APP_PRIVATE_KEY?.trim();
  // Without this key the SDK would skip verification.
  const alipayPublicKey = process.env.ALIPAY_PUBLIC_KEY?.trim();
  if (!gateway || !appId || !privateKey || !alipayPublicKey) {
    throw new Problem(503, 'Alipay is not set up on this till.');
  }
  sdk = new AlipaySdk({
    gateway,
    appId,
    privateKey,
    keyType: 'PKCS8',
    alipayPublicKey,
    timeout: TIMEOUT_MS,
    camelcase: false,
  });
  return sdk;
}

/** Only a signed reply about this very trade is believed. */
export async function askAlipay(method: string, outTradeNo: string, more: Fields = {}): Promise<Answer> {
  const bizContent = { out_trade_no: outTradeNo, ...more };
  const call = requireAlipay().exec(method, { bizContent }, { validateSign: true });
  try {
    return read(await withinTimeout(call), outTradeNo);
  } catch {
    // The SDK's error may quote the request, and so the payment code.
    console.warn(`${method} for ${outTradeNo} got no answer that can be trusted.`);
    return { kind: 'unknown' };
  }
}

function read(fields: Fields, outTradeNo: string): Answer {
  const reason = fields.sub_code ?? '';
  if (fields.code === '40004' && !reason.endsWith('SYSTEM_ERROR')) return { kind: 'refused', reason };
  if (fields.code !== '10000') return { kind: 'unknown' };
  if (fields.out_trade_no === undefined) return { kind: 'nothing' };
  if (fields.out_trade_no !== outTradeNo) return { kind: 'unknown' };
  return { kind: 'done', fields };
}

// The SDK's own timeout starts again for each part of a slow reply.
function withinTimeout<Result>(call: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('No answer in time.')), TIMEOUT_MS);
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
