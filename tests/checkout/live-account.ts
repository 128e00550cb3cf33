import Stripe from 'stripe';
import { onTestFinished } from 'vitest';
import { startStripeGateway } from '../../src/gateways/index.js';

export function clientOf(key: string, port: number): Stripe {
  return new Stripe(key, { host: '127.0.0.1', port, protocol: 'http', maxNetworkRetries: 0 });
}

/** A simulator in place of the user's account, with a running clock and price ids unlike the practice account's. */
export async function standInAccount() {
  const gateway = await startStripeGateway({ seed: 99, controlPort: false });
  onTestFinished(() => gateway.close());
  return { gateway, env: gateway.env, owner: clientOf(gateway.env.STRIPE_API_KEY, gateway.port) };
}
