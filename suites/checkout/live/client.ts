// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import Stripe from 'stripe';
import { API_VERSION } from '../challenge.js';
import { type AccountSettings, withoutSecrets } from './settings.js';

export const TIMEOUT_MS = 30_000;

export function connect({ secretKey, standInPort }: AccountSettings): Stripe {
  return new Stripe(secretKey, {
    apiVersion: API_VERSION,
    maxNetworkRetries: 3,
    timeout: TIMEOUT_MS,
    telemetry: false,
    ...(standInPort && { host: '127.0.0.1', port: standInPort, protocol: 'http' }),
  });
}

export function isStripeError(error: unknown): error is InstanceType<typeof Stripe.errors.StripeError> {
  return error instanceof Stripe.errors.StripeError;
}

/** Why a call failed and what to do, without the key. Anything but the SDK's own errors is thrown on. */
export function explain(error: unknown, { origin }: AccountSettings): string {
  if (!isStripeError(error)) throw error;
  if (error.type === 'StripeConnectionError') {
    return `${origin} cannot be reached. Check the network, and STRIPE_API_BASE if it is set.`;
  }
  if (error.statusCode === 401) return `${origin} refused the secret key. Copy it into .env again.`;
  return withoutSecrets(error.message);
}
