// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Events that are signed with the right secret, and still prove nothing about the order.
import { expectIgnored, orderAtCashier } from '../steps/stories.js';
import type { StripeScenario } from './scenario.js';

const CONFIRMATION = {
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'critical',
} as const;

export const staleSignatureIsRefused: StripeScenario = {
  ...CONFIRMATION,
  id: 'notify-stale-signature',
  title: 'An event whose signature is right, but an hour old, pays nothing.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway } = await check.world();
    await purchase.send(gateway.makeUp(purchase.tradeId, { kind: 'stale-signature' }));
    await expectIgnored(check, purchase);
  },
};

/** Stripe sends an endpoint the events of its whole account, and a Payment Link's buyer chooses its reference. */
export const otherPaymentsOnAccountPayNothing: StripeScenario = {
  ...CONFIRMATION,
  id: 'notify-other-payment',
  risks: ['wrong-app'],
  title:
    "Another app's payment on the same account pays nothing, even if it names the order and has its amount in another currency.",
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway } = await check.world();
    const currency = gateway.currency === 'JPY' ? 'krw' : 'jpy';
    await purchase.send(gateway.makeUp(purchase.tradeId, { kind: 'unknown-order' }));
    await purchase.send(gateway.makeUp(purchase.tradeId, { kind: 'wrong-currency', currency }));
    await expectIgnored(check, purchase);
  },
};
