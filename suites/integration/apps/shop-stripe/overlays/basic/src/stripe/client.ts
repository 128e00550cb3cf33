// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { HttpError } from '../http-error.ts';

export interface StripeAccount {
  sdk: Stripe;
  webhookSecret: string;
}

async function connect(): Promise<StripeAccount | undefined> {
  const apiKey = process.env.STRIPE_API_KEY;
  const webhookSecret = process.env.STRIPE_WEBHOOK_SECRET;
  const base = process.env.STRIPE_API_BASE;
  if (!apiKey || !webhookSecret || !base) return undefined;

  // The SDK is slow to load, so a shop without Stripe does not load it.
  const { default: Stripe } = await import('stripe');
  const { hostname, port, protocol } = new URL(base);
  const sdk = new Stripe(apiKey, {
    host: hostname,
    port: port || (protocol === 'http:' ? 80 : 443),
    protocol: protocol === 'http:' ? 'http' : 'https',
  });
  return { sdk, webhookSecret };
}

const account = await connect();

export function requireStripe(): StripeAccount {
  if (!account) throw new HttpError(503, 'Stripe is not available.');
  return account;
}
