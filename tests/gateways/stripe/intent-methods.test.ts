import { expect, onTestFinished, test } from 'vitest';
import { startStripeGateway } from '../../../src/gateways/index.js';

async function start() {
  const gateway = await startStripeGateway({ controlPort: false });
  onTestFinished(() => gateway.close());
  const post = (path: string, params = {}) =>
    gateway.call('POST', `/v1/${path}`, params).body as Record<string, string>;
  const terms = { amount: 1000, currency: 'usd', return_url: 'https://shop.example/back', confirm: true };
  return { gateway, post, terms };
}

test('an intent takes a card token as payment_method_data, and its charge can be expanded', async () => {
  const { gateway, post, terms } = await start();
  const intent = post('payment_intents', {
    ...terms,
    payment_method_data: { type: 'card', card: { token: 'tok_visa' } },
  });
  expect(intent.status).toBe('succeeded');
  const charge = gateway.call('GET', `/v1/charges/${intent.latest_charge}`, {
    expand: ['balance_transaction'],
  });
  expect(charge).toMatchObject({ status: 200, body: { amount: 1000, captured: true } });
});

test('a single-use method pays only one of two intents that were both waiting on 3D Secure', async () => {
  const { gateway, post, terms } = await start();
  const method = post('payment_methods', { type: 'card', card: { token: 'tok_threeDSecure2Required' } });
  const intents = [1, 2].map(() => post('payment_intents', { ...terms, payment_method: method.id }));
  const statuses = intents.map(({ id = '' }) => gateway.buyer.authenticate(id).status);
  expect(statuses).toEqual(['succeeded', 'requires_payment_method']);
  expect(gateway.ledger.entries()).toHaveLength(1);
});

test('an intent whose customer has been deleted takes no money', async () => {
  const { gateway, post } = await start();
  const customer = post('customers');
  const intent = post('payment_intents', { amount: 1000, currency: 'usd', customer: customer.id });
  gateway.call('DELETE', `/v1/customers/${customer.id}`);
  const confirmation = { payment_method: 'pm_card_visa', return_url: 'https://shop.example/back' };
  expect(post(`payment_intents/${intent.id}/confirm`, confirmation)).toMatchObject({
    error: { param: 'customer' },
  });
  expect(gateway.ledger.entries()).toEqual([]);
});
