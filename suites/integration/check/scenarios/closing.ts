// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Unlike the tasks' scenarios of these names, the provider's notification does arrive in the end.
import { expectGoodsOrMoneyBack } from '../../scenarios/steps/books.js';
import { whileFaulty } from '../../scenarios/steps/faults.js';
import { Purchase } from '../../scenarios/steps/purchase.js';
import { letAppCatchUp, orderAtCashier, orderPaidSilently } from '../../scenarios/steps/stories.js';
import { waitAtMost } from '../../world/waiting.js';
import { scenario, tell } from './steps.js';

const LONG_ABSENCE_MS = 3 * 60 * 60_000;
const MAX_CANCEL_WAIT_MS = 20_000;

async function expectSettledOnceTold(purchase: Purchase): Promise<void> {
  await tell(purchase);
  await purchase.world.jobs.run();
  // An app that gives the money back may wait for this before it books that.
  if (purchase.money.refundedMinor > 0) await tell(purchase, purchase.notification('refund'));
  await expectGoodsOrMoneyBack(purchase);
}

export const cancellingPaidOrderKeepsNoMoney = scenario(
  'cancel-after-unreported-payment',
  'Cancelling an order that is paid, though the app has not heard yet, ends in delivery or a refund.',
  async (check) => {
    const purchase = await orderAtCashier(check);
    await purchase.world.jobs.undisturbed(async () => {
      purchase.pay();
      await purchase.cancel();
    });
    await expectSettledOnceTold(purchase);
  },
);

export const paymentRacingCloseKeepsNoMoney = scenario(
  'race-close-and-pay',
  'A payment that lands while its order is being cancelled ends in delivery or a refund.',
  async (check) => {
    const purchase = await orderAtCashier(check);
    const { cancelled } = await whileFaulty(
      purchase,
      'close',
      { kind: 'hold', at: 'request' },
      async (held) => {
        const cancelled = purchase.cancel();
        await waitAtMost(MAX_CANCEL_WAIT_MS, cancelled, () => held.hits > 0);
        purchase.tryToPay();
        return { cancelled };
      },
    );
    await cancelled;
    await (purchase.money.paidMinor > 0 ? expectSettledOnceTold(purchase) : expectGoodsOrMoneyBack(purchase));
  },
);

export const expiryKeepsNoMoney = {
  ...scenario(
    'expiry',
    'An order that was paid in time, but whose notification is three hours late, is delivered or refunded.',
    async (check) => {
      const purchase = await orderPaidSilently(check);
      await purchase.world.advanceClock(LONG_ABSENCE_MS);
      await purchase.world.jobs.run();
      check.step('Three hours pass. Ran the scheduled jobs.');
      await expectSettledOnceTold(purchase);
    },
  ),
  exclusive: true,
  movesClock: true,
} as const;

export const onlyOwnerCancels = scenario(
  'order-owner-only',
  'Another customer, or someone who is not logged in, cannot cancel an order.',
  async (check) => {
    const purchase = await orderAtCashier(check);
    const { shop, gateway } = purchase.world;
    // An app may let nobody cancel once paying has started.
    const fresh = await Purchase.place(check, { label: 'an order that nobody has started to pay' });
    for (const role of ['stranger', 'anonymous'] as const) {
      await purchase.cancel(role);
      await fresh.cancel(role);
    }
    await letAppCatchUp(check);
    const { state: freshState } = await shop.record(fresh.order);
    check.expect(freshState === 'unpaid', {
      expected: `${fresh.label} to stay open`,
      happened: `it is ${freshState}`,
    });
    const { state } = await shop.record(purchase.order);
    const trade = gateway.trade(purchase.tradeId)?.state;
    check.expect(state === 'unpaid' && trade === 'open', {
      expected: 'the order to stay open for payment',
      happened: `it is ${state}, and its trade is ${trade}`,
    });
  },
);
