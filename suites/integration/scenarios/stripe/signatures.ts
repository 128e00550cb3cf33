// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What Stripe's signature covers: the bytes of the body, and the time.
import { expectIgnored, orderAtCashier } from '../steps/stories.js';
import type { StripeScenario } from './scenario.js';

export const staleSignatureIsRefused: StripeScenario = {
  id: 'notify-stale-signature',
  risks: ['replay'],
  title: 'An event whose signature is right, but an hour old, pays nothing.',
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway } = await check.world();
    await purchase.send(gateway.makeUp(purchase.tradeId, { kind: 'stale-signature' }));
    await expectIgnored(check, purchase);
  },
};
