// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { verify } from 'node:crypto';
import { z } from 'zod';
import { normalise, YUAN_PATTERN, type Yuan } from '../core/money.ts';
import { Problem } from '../pipeline/problems.ts';
import { account } from './account.ts';
import type { Proof } from './headers.ts';
import { signedRequest } from './signing.ts';

export interface Payment {
  outTradeNo: string;
  resourceId: string;
  amount: Yuan;
}

const SIGNED_REPLY = /^\{"\w+_response":(\{.*\}),"sign":"([^"]+)"\}$/s;

const paymentSchema = z.object({
  out_trade_no: z.string(),
  resource_id: z.string(),
  amount: z.string().regex(YUAN_PATTERN),
});

/** The buyer may have paid, so this must never read as a request to pay. */
function unknownResult(cause: unknown): Problem {
  console.error(`No usable answer from Alipay: ${cause}`);
  return new Problem(503, 'We could not hear from Alipay. Try again with the same proof.');
}

async function call(method: string, content: object): Promise<Record<string, unknown>> {
  const { gatewayUrl, alipayKey, timeoutMs } = account();
  try {
    const response = await fetch(gatewayUrl, {
      method: 'POST',
      body: signedRequest(method, content),
      signal: AbortSignal.timeout(timeoutMs),
    });
    const body = await response.text();
    const [, inner = '', signature = ''] = SIGNED_REPLY.exec(body) ?? [];
    const isAuthentic = verify('sha256', Buffer.from(inner), alipayKey, Buffer.from(signature, 'base64'));
    if (!isAuthentic) throw new Error(`HTTP ${response.status} without a valid signature`);
    return JSON.parse(inner);
  } catch (error) {
    throw unknownResult(error);
  }
}

/** What was paid, or undefined if Alipay rejects the proof. Throws when the result is unknown. */
export async function verifyProof(proof: Proof): Promise<Payment | undefined> {
  const reply = await call('alipay.aipay.agent.payment.verify', proof);
  if (reply.sub_code === 'INVALID_PARAMETER') return undefined;
  if (reply.code !== '10000') throw unknownResult(reply.sub_code);
  if (reply.trade_no !== proof.trade_no) throw unknownResult('it verified another trade');
  if (reply.active !== true) return undefined;
  const { data } = paymentSchema.safeParse(reply);
  if (!data) throw unknownResult('it did not say what was paid');
  return { outTradeNo: data.out_trade_no, resourceId: data.resource_id, amount: normalise(data.amount) };
}

/** Throws unless Alipay has accepted the confirmation. It is safe to repeat. */
export async function confirmDelivery(tradeNo: string): Promise<void> {
  const reply = await call('alipay.aipay.agent.fulfillment.confirm', { trade_no: tradeNo });
  if (reply.code !== '10000' || reply.trade_no !== tradeNo) throw unknownResult(reply.sub_code);
}
