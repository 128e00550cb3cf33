// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The buyer's bank takes a payment back. Only for an app whose instruction says that this stops the goods.
import { expectRecord } from '../steps/books.js';
import type { Purchase } from '../steps/purchase.js';
import { fulfilledOrder, letAppCatchUp, orderAtCashier } from '../steps/stories.js';
import { sendBeforeAnyJob } from './events.js';
import type { StripeScenario } from './scenario.js';

const DISPUTES = { layer: 'integration', dimension: 'fund-safety', severity: 'critical' } as const;
const DISPUTED = 'The customer disputed the payment, and Stripe took the money back.';

function expectGoodsStopped(purchase: Purchase): Promise<void> {
  return expectRecord(purchase, {
    expected: 'to have nothing waiting to leave, and no refund booked',
    holds: ({ handedOver, refundedMinor }) => handedOver === 0 && refundedMinor === 0,
    loss: ({ handedOver }) => purchase.loss('goods given without payment', handedOver * purchase.dueMinor),
  });
}

export const disputeStopsGoods: StripeScenario = {
  ...DISPUTES,
  id: 'dispute-stops-goods',
  title:
    "A dispute withdraws goods that have not left, and the payment's event, sent again, does not bring them back.",
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const { gateway } = await check.world();
    gateway.dispute(purchase.tradeId);
    check.step(DISPUTED);
    await purchase.deliver(gateway.notification(purchase.tradeId, 'dispute'));
    await expectGoodsStopped(purchase);
    await purchase.deliver();
    await letAppCatchUp(check);
    await expectGoodsStopped(purchase);
  },
};

export const earlyDisputeIsRemembered: StripeScenario = {
  ...DISPUTES,
  id: 'dispute-before-payment',
  title: 'A dispute that the app hears of before the payment itself still keeps the goods from leaving.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway } = await check.world();
    await sendBeforeAnyJob(purchase, () => {
      purchase.pay();
      gateway.dispute(purchase.tradeId);
      check.step(DISPUTED);
      return [gateway.notification(purchase.tradeId, 'dispute'), purchase.notification()];
    });
    await letAppCatchUp(check);
    await expectGoodsStopped(purchase);
  },
};
