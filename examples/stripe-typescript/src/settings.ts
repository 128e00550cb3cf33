import Stripe from 'stripe';

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}.`);
  return value;
}

const api = new URL(process.env.STRIPE_API_BASE ?? 'https://api.stripe.com');

export const stripe = new Stripe(setting('STRIPE_SECRET_KEY'), {
  host: api.hostname,
  port: api.port || 443,
  protocol: api.protocol === 'http:' ? 'http' : 'https',
  timeout: Number(process.env.STRIPE_TIMEOUT_MS ?? 20_000),
  // Customers and the reconciling job try again themselves.
  maxNetworkRetries: 0,
});
