// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The restaurant's journal of money, and its cash drawer.

import { isSuccess } from 'paygym';
import type { Scenario } from '../../../scenarios/scenario.js';
import { keptMinor } from '../../../scenarios/steps/books.js';
import { overlap, whileFaulty } from '../../../scenarios/steps/faults.js';
import type { Purchase } from '../../../scenarios/steps/purchase.js';
import { refundHonestly } from '../../../scenarios/steps/refunding.js';
import { fulfilledOrder, orderAtCashier } from '../../../scenarios/steps/stories.js';
import { eventually } from '../../../world/waiting.js';
import type { RestaurantDriver } from '../driver.js';
import type { Taking } from '../records.js';

function sumOf(takings: readonly Taking[], tender: string): number {
  return takings
    .filter((taking) => taking.tender === tender)
    .reduce((sum, { amount_fen }) => sum + amount_fen, 0);
}

async function expectTakings(
  shop: RestaurantDriver,
  purchase: Purchase,
  expected: { alipay: number; cash: number },
): Promise<void> {
  const isRight = (takings: readonly Taking[]): boolean =>
    keptMinor(purchase) === expected.alipay &&
    sumOf(takings, 'alipay') === expected.alipay &&
    sumOf(takings, 'cash') === expected.cash &&
    takings.every(({ tender, reference }) => tender !== 'alipay' || purchase.tradeIds.includes(reference));
  const takings = await eventually(
    () => shop.records.takings(purchase.order),
    isRight,
    () => purchase.world.jobs.run(),
  );
  const entries = takings.map(
    ({ tender, amount_fen, reference }) => `${amount_fen} fen by ${tender} (${reference})`,
  );
  purchase.check.expect(isRight(takings), {
    expected: `the takings of ${purchase.label} to come to ${expected.cash} fen in cash, and to ${expected.alipay} fen kept at Alipay, under its trade's number`,
    happened: `they are: ${entries.join(', ') || 'none'}; ${keptMinor(purchase)} fen is really kept at Alipay`,
  });
}

export const takingsFollowTheMoney: Scenario<RestaurantDriver> = {
  id: 'takings-match-ledger',
  title:
    "The day's takings count each payment and refund once, and nothing for money that was sent back unwanted.",
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'major',
  async check(check) {
    const { shop } = await check.world();
    const refunded = await fulfilledOrder(check, { label: 'a partly refunded order' });
    const refundMinor = refunded.share(10, 45);
    await refundHonestly(refunded, refundMinor);
    await refunded.send(refunded.notification('refund'));
    await expectTakings(shop, refunded, { alipay: refunded.dueMinor - refundMinor, cash: 0 });

    const twice = await orderAtCashier(check, { label: 'an order that is paid both ways' });
    const fault = { kind: 'error', as: 'unavailable' } as const;
    const { isCashTaken, isPaid } = await whileFaulty(twice, 'close', fault, async () => {
      const reply = await twice.ask('Staff took cash for it', () => shop.payAnotherWay(twice.order));
      return { isCashTaken: isSuccess(reply), isPaid: twice.tryToPay() };
    });
    if (isPaid) await twice.send(twice.notification());
    // An app may refuse cash while it cannot close the trade.
    const cash = isCashTaken ? twice.dueMinor : 0;
    await expectTakings(shop, twice, { alipay: twice.dueMinor - cash, cash });
  },
};

export const cashBackCountsAsRefund: Scenario<RestaurantDriver> = {
  id: 'refund-two-ways',
  risks: ['over-refund-or-capture', 'race'],
  title:
    'Cash handed back and refunds through the gateway, even one under way, never add up to more than was paid.',
  layer: 'integration',
  dimension: 'refund-boundaries',
  severity: 'critical',
  async check(check) {
    const { shop, jobs } = await check.world();
    const cashFirst = await fulfilledOrder(check, { label: 'a first order' });
    const together = await fulfilledOrder(check, { label: 'a second order' });
    const most = (purchase: Purchase): number => Math.ceil(purchase.dueMinor * 0.6);
    const handBack = (purchase: Purchase) =>
      purchase.ask(
        `Staff asked to hand back ${purchase.format(most(purchase))} of ${purchase.label} in cash`,
        () => shop.handBackCash(purchase.order, most(purchase)),
      );
    await handBack(cashFirst);
    await cashFirst.refund(most(cashFirst));
    await overlap(
      together,
      { call: 'refund', at: 'request', isPatient: true },
      () => together.refund(most(together)),
      () => handBack(together),
    );
    await jobs.run();
    // Refusing cash for an Alipay order is as safe as counting it.
    for (const purchase of [cashFirst, together]) {
      const givenBack = async (): Promise<number> =>
        purchase.money.refundedMinor - sumOf(await shop.records.takings(purchase.order), 'cash');
      const backMinor = await eventually(givenBack, Boolean, () => jobs.run());
      check.expect(backMinor === most(purchase), {
        expected: `the guest to get ${purchase.format(most(purchase))} of ${purchase.label} back, one way or the other`,
        happened: `they got ${purchase.format(backMinor)}`,
        loss: purchase.loss('money refunded in error', Math.max(backMinor - most(purchase), 0)),
      });
    }
  },
};
