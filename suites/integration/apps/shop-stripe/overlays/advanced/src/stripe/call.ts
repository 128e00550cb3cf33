// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { requireStripe } from './client.ts';

export type Reply<Value> =
  | { kind: 'ok'; value: Value }
  | { kind: 'refused'; reason: string }
  // The operation may or may not have happened.
  | { kind: 'unknown' };

export async function callStripe<Value>(call: (sdk: Stripe) => Promise<Value>): Promise<Reply<Value>> {
  const { sdk } = requireStripe();
  try {
    return { kind: 'ok', value: await call(sdk) };
  } catch (error) {
    const { StripeCardError, StripeInvalidRequestError } = sdk.errors;
    const isRefusal = error instanceof StripeInvalidRequestError || error instanceof StripeCardError;
    if (isRefusal) return { kind: 'refused', reason: error.code ?? error.message };
    console.warn(`A call to Stripe got no usable answer: ${error}`);
    return { kind: 'unknown' };
  }
}
