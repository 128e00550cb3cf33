// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isSuccess } from 'paygym';
import { expectFulfilledOnce, expectRefunded } from '../steps/books.js';
import { orderAtCashier } from '../steps/stories.js';
import type { StripeScenario } from './scenario.js';

const UNTIL_REFUND_SUCCEEDS_MS = 2 * 60_000;

export const pendingRefundIsFollowedUp: StripeScenario = {
  id: 'refund-pending',
  title:
    'A refund that is pending at first moves its amount once, and the jobs book it when it has succeeded.',
  layer: 'integration',
  dimension: 'refund-boundaries',
  severity: 'critical',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const purchase = await orderAtCashier(check);
    const world = await check.world();
    await check.given('an order can be paid by card', async () => {
      world.gateway.payBySlowlyRefundedCard(purchase.tradeId);
      await purchase.deliver();
      await expectFulfilledOnce(purchase);
    });
    const amountMinor = purchase.share(10, 45);
    const requestId = purchase.newRequestId();
    // Staff who see an error try again.
    if (!isSuccess(await purchase.refund(amountMinor, requestId)))
      await purchase.refund(amountMinor, requestId);
    await world.jobs.run();
    await world.advanceClock(UNTIL_REFUND_SUCCEEDS_MS);
    check.step('The refund was pending, and has now succeeded. That event is lost. Ran the scheduled jobs.');
    await expectRefunded(purchase, amountMinor);
  },
};
