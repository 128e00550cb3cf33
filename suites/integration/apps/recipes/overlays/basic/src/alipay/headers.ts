// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { z } from 'zod';
import type { Yuan } from '../core/money.ts';
import { account } from './account.ts';
import { signatureOf } from './signing.ts';

export interface Terms {
  outTradeNo: string;
  resourceId: string;
  amount: Yuan;
  payBefore: number;
}

export interface Proof {
  trade_no: string;
  payment_proof: string;
  client_session?: string;
}

const proofSchema = z.object({
  protocol: z.object({ trade_no: z.string().min(1), payment_proof: z.string().min(1) }),
  method: z.object({ client_session: z.string().optional() }).optional(),
});

/** The value of `Payment-Needed`. */
export function paymentNeeded(terms: Terms, goodsName: string): string {
  const { appId, sellerId, serviceId } = account();
  const order = {
    out_trade_no: terms.outTradeNo,
    amount: terms.amount,
    currency: 'CNY',
    resource_id: terms.resourceId,
    pay_before: new Date(terms.payBefore).toISOString(),
  };
  const seller = { seller_id: sellerId, service_id: serviceId, goods_name: goodsName };
  const header = {
    protocol: {
      ...order,
      seller_signature: signatureOf({ ...order, ...seller }),
      seller_sign_type: 'RSA2',
      seller_unique_id: sellerId,
    },
    method: { ...seller, seller_name: 'Ladle', seller_app_id: appId, seller_unique_id_key: 'seller_id' },
  };
  return Buffer.from(JSON.stringify(header)).toString('base64url');
}

/** Reads `Payment-Proof`. Node's base64 decoder takes both alphabets. */
export function readProof(header: string | undefined): Proof | undefined {
  if (!header) return undefined;
  try {
    const { protocol, method } = proofSchema.parse(JSON.parse(Buffer.from(header, 'base64').toString()));
    return { ...protocol, ...method };
  } catch {
    return undefined;
  }
}
