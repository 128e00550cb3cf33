import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Stripe from 'stripe';
import { onTestFinished } from 'vitest';
import { type GatewayOptions, type StripeGateway, startStripeGateway } from '../../../src/gateways/index.js';

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
export const CHARGE = { amount: 3000, currency: 'usd', source: 'tok_visa' };
export const PAYMENT = {
  amount: 3000,
  currency: 'usd',
  payment_method: 'pm_card_visa',
  confirm: true,
  return_url: 'http://127.0.0.1/return',
};

export interface World {
  gateway: StripeGateway;
  stripe: Stripe;
  /** Sends a form as it is, with the account's key unless `headers` says otherwise. */
  send(method: string, path: string, form?: string, headers?: Record<string, string>): Promise<RawReply>;
  /** Oldest first. */
  eventTypes(): Promise<string[]>;
}

export interface RawReply {
  status: number;
  headers: Headers;
  body: Record<string, unknown>;
}

/** The merchant's webhook route: it records what arrives, and answers with `status`. */
export interface Receiver {
  url: string;
  status: number;
  deliveries: { body: string; signature: string }[];
}

export function createSdk(gateway: StripeGateway, config: Stripe.StripeConfig = {}, key?: string): Stripe {
  const address = { host: '127.0.0.1', port: gateway.port, protocol: 'http' } as const;
  return new Stripe(key ?? gateway.env.STRIPE_API_KEY, { ...address, telemetry: false, ...config });
}

export async function startWorld(options: GatewayOptions = {}): Promise<World> {
  const gateway = await startStripeGateway({ controlPort: false, ...options });
  onTestFinished(() => gateway.close());
  const stripe = createSdk(gateway);
  return {
    gateway,
    stripe,
    async send(method, path, form, headers) {
      const response = await fetch(`${gateway.url}${path}`, {
        method,
        body: form,
        headers: {
          authorization: `Bearer ${gateway.env.STRIPE_API_KEY}`,
          'content-type': 'application/x-www-form-urlencoded',
          ...headers,
        },
      });
      return { status: response.status, headers: response.headers, body: await response.json() };
    },
    async eventTypes() {
      const { data } = await stripe.events.list({ limit: 100 });
      return data.map((event) => event.type).reverse();
    },
  };
}

export async function startReceiver(): Promise<Receiver> {
  const receiver: Receiver = { url: '', status: 200, deliveries: [] };
  const server = createServer(async (request, response) => {
    const signature = String(request.headers['stripe-signature'] ?? '');
    receiver.deliveries.push({ body: await text(request), signature });
    response.writeHead(receiver.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/webhook`;
  return receiver;
}

/** The SDK's error for a call that must fail. */
export async function failureOf(call: Promise<unknown>): Promise<Stripe.errors.StripeError> {
  try {
    await call;
  } catch (error) {
    if (error instanceof Stripe.errors.StripeError) return error;
    throw error;
  }
  throw new Error('The call should have failed.');
}

export function idsOf(list: { data: { id: string }[] }): string[] {
  return list.data.map(({ id }) => id);
}
