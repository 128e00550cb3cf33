import { account } from './account.ts';
import type { Proof } from './headers.ts';
import { signedRequest } from './signing.ts';

type Reply = Record<string, string>;

async function call(method: string, content: object): Promise<Reply> {
  const response = await fetch(account().gatewayUrl, {
    method: 'POST',
    body: signedRequest(method, content),
  });
  const body = (await response.json()) as Record<string, Reply>;
  return body[`${method.replaceAll('.', '_')}_response`] ?? {};
}

export function verifyProof(proof: Proof): Promise<Reply> {
  return call('alipay.aipay.agent.payment.verify', proof);
}

export function confirmDelivery(tradeNo: string): Promise<Reply> {
  return call('alipay.aipay.agent.fulfillment.confirm', { trade_no: tradeNo });
}
