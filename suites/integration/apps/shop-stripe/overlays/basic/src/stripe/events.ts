// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { HttpError } from '../http-error.ts';
import { requireStripe } from './client.ts';

/** `body` must be the very bytes that arrived, because they are what Stripe signed. */
export function verifiedEvent(body: Buffer, signature: string): Stripe.Event {
  const { sdk, webhookSecret } = requireStripe();
  try {
    return sdk.webhooks.constructEvent(body, signature, webhookSecret);
  } catch {
    throw new HttpError(400, 'The signature could not be verified.');
  }
}
