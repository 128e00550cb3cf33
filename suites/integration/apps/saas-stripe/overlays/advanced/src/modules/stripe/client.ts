// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import Stripe from 'stripe';
import { Problem } from '../../platform/problem.ts';
import { numberFromEnvironment } from '../../platform/settings.ts';

const key = process.env.STRIPE_API_KEY;
const webhookSecret = process.env.STRIPE_WEBHOOK_SECRET ?? '';
const base = new URL(process.env.STRIPE_API_BASE || 'https://api.stripe.com');
const protocol = base.protocol === 'http:' ? 'http' : 'https';

const client =
  key && webhookSecret
    ? new Stripe(key, {
        host: base.hostname,
        port: base.port || (protocol === 'http' ? 80 : 443),
        protocol,
        timeout: numberFromEnvironment('STRIPE_TIMEOUT_MS', 5000),
        maxNetworkRetries: 0,
      })
    : undefined;

export const hasStripe = client !== undefined;

export function stripe(): Stripe {
  if (!client) throw new Problem(503, 'Card payments are not set up.');
  return client;
}

/** `body` must be the very text that was sent. */
export function verifiedEvent(body: string, signature: string | undefined): Stripe.Event {
  const { webhooks } = stripe();
  try {
    return webhooks.constructEvent(body, signature ?? '', webhookSecret);
  } catch {
    throw new Problem(400, 'The signature is not valid.');
  }
}
