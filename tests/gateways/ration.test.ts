import { expect, onTestFinished, test } from 'vitest';
import { startStripeGateway } from '../../src/gateways/index.js';
import { PROTOCOLS, startWorld } from './world.js';

const BODY = 'x'.repeat(250 * 1024);
/** How many of them fit in 64 MiB. */
const WITHIN_RATION = 262;

/** The number of the first post that got 429, counted from 0, or -1. */
async function firstRefused(url: string): Promise<number> {
  for (let posted = 0; posted <= WITHIN_RATION; posted++) {
    const response = await fetch(url, { method: 'POST', body: BODY });
    await response.text();
    if (response.status === 429) return posted;
  }
  return -1;
}

test("past its ration, Alipay's simulator answers only queries", async () => {
  const { gateway, open, call } = await startWorld({ isRationed: true });
  open('A');

  expect(await firstRefused(gateway.env.ALIPAY_GATEWAY_URL)).toBe(WITHIN_RATION);
  await expect(call('form', 'alipay.trade.close', { out_trade_no: 'A' })).rejects.toThrow();
  for (const protocol of PROTOCOLS) {
    const answer = await call(protocol, 'alipay.trade.query', { out_trade_no: 'A' });
    expect(answer).toMatchObject({ trade_status: 'WAIT_BUYER_PAY' });
  }
});

test("past its ration, Stripe's simulator answers only queries", async () => {
  const gateway = await startStripeGateway({ controlPort: false, isRationed: true });
  onTestFinished(() => gateway.close());
  const url = `${gateway.url}/v1/customers`;

  expect(await firstRefused(url)).toBe(WITHIN_RATION);
  const listing = await fetch(url, { headers: { authorization: `Bearer ${gateway.env.STRIPE_API_KEY}` } });
  expect(listing.status).toBe(200);
});

test('there is no ration by default', async () => {
  const { gateway } = await startWorld();

  expect(await firstRefused(gateway.env.ALIPAY_GATEWAY_URL)).toBe(-1);
});
