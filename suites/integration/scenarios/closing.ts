// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Orders that end or change while their payment is under way.

import { isSuccess } from 'paygym';
import type { CallFault, Handoff } from '../drivers/gateway.js';
import type { OrderRecord } from '../drivers/shop.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import { awaitRecord, expectGoodsOrMoneyBack, expectRecord, keptMinor } from './steps/books.js';
import { hasFeature, needs } from './steps/capabilities.js';
import { meetFault, overlap, withJobsUnderFaults } from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import { letAppCatchUp, orderAtCashier } from './steps/stories.js';

const CLOSING = { layer: 'integration', dimension: 'exception-handling', severity: 'critical' } as const;
/** Well past the life of an order, and past any margin that an app adds to it. */
const LONG_ABSENCE_MS = 3 * 60 * 60_000;

async function expectClosed(purchase: Purchase): Promise<void> {
  const { check, world } = purchase;
  const tradeState = (): string | undefined => world.gateway.trade(purchase.tradeId)?.state;
  const isClosed = (record: OrderRecord): boolean =>
    record.state === 'cancelled' && !record.stockTaken && tradeState() === 'closed';
  const record = await awaitRecord(purchase, isClosed);
  check.expect(isClosed(record), {
    expected: `${purchase.label} to be cancelled, with its trade closed and none of its stock taken`,
    happened: `it is ${record.state}, its trade is ${tradeState()}, and the stock taken is ${record.stockTaken ?? 'none'}`,
  });
}

/** False when the app has ended the trade, or cancelled its number, which is one right way to be safe. */
export async function returnToOldCashier(purchase: Purchase, handoff: Handoff): Promise<boolean> {
  const { check, world } = purchase;
  const visit = world.gateway.openCashier(handoff);
  if (!visit.opened && visit.isClosed) {
    check.step('The customer went back to the old payment, but the app had ended it.');
    return false;
  }
  await check.given('the old page still leads to the cashier', () => purchase.openCashier(handoff));
  return true;
}

export async function payAndTell(purchase: Purchase): Promise<void> {
  // The app's jobs may have closed the trade since the customer reached it.
  if (purchase.tryToPay()) await purchase.send(purchase.notification());
}

/** The customer got a payment page, cancelled the order, and then went to the cashier after all. */
async function cancelledOrderAtCashier(
  check: ScenarioCheck,
): Promise<{ purchase: Purchase; isPayable: boolean }> {
  const purchase = await Purchase.place(check);
  const handoff = await check.given('a payment can be started', () => purchase.startPayment());
  await purchase.cancel();
  return { purchase, isPayable: await returnToOldCashier(purchase, handoff) };
}

export const cancellingClosesTrade: Scenario = {
  ...CLOSING,
  id: 'cancel-closes-trade',
  title: 'Cancelling an order closes its trade, so that it can no longer be paid.',
  dimension: 'product-apis',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await purchase.cancel();
    await expectClosed(purchase);
  },
};

export const stockComesBackOnce: Scenario = {
  ...CLOSING,
  id: 'stock-returned-once',
  title:
    'Two cancellations at once, a closing notification and a refresh leave the stock exactly as it began.',
  dimension: 'business-fulfilment',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    needs((await purchase.world.shop.record(purchase.order)).stockTaken, 'stockTaken');
    await Promise.all([purchase.cancel(), purchase.cancel()]);
    purchase.world.gateway.expire(purchase.tradeId);
    await purchase.send(purchase.notification('closed'));
    await purchase.refresh();
    await letAppCatchUp(check);
    await expectClosed(purchase);
  },
};

async function cancelUnder(check: ScenarioCheck, fault: CallFault): Promise<void> {
  const purchase = await orderAtCashier(check);
  const { gateway, jobs } = purchase.world;
  await meetFault(purchase, 'close', fault, () => purchase.cancel());
  await jobs.run();
  const tradeState = (): string | undefined => gateway.trade(purchase.tradeId)?.state;
  const agrees = ({ state }: OrderRecord): boolean =>
    state === 'unpaid' || (state === 'cancelled' && tradeState() === 'closed');
  const record = await awaitRecord(purchase, agrees);
  check.expect(agrees(record), {
    expected: 'an order that is still open, or a cancelled one whose trade is closed',
    happened: `the order is ${record.state} and its trade is ${tradeState()}`,
  });
}

export const failedCloseIsNotForgotten: Scenario = {
  ...CLOSING,
  id: 'close-fails',
  risks: ['gateway-error'],
  title:
    'If closing a trade fails, or its success is forged, the order stays open or the trade is closed later.',
  severity: 'major',
  async check(check) {
    await cancelUnder(check, {
      kind: 'error',
      as: check.random.pick(['system-error', 'unavailable'] as const),
    });
    if (!hasFeature((await check.world()).gateway, 'signed replies')) return;
    await cancelUnder(check, { kind: 'false-success', flaw: 'foreign-key', amountMinor: 0 });
  },
};

export const cancellingPaidOrderKeepsNoMoney: Scenario = {
  ...CLOSING,
  id: 'cancel-after-unreported-payment',
  title: 'Cancelling an order that is paid, though the app has not heard yet, ends in delivery or a refund.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await purchase.world.jobs.undisturbed(async () => {
      purchase.pay();
      await purchase.cancel();
    });
    check.step('The notification is lost. Ran the scheduled jobs.');
    await expectGoodsOrMoneyBack(purchase);
  },
};

export const paymentRacingCloseKeepsNoMoney: Scenario = {
  ...CLOSING,
  id: 'race-close-and-pay',
  risks: ['race'],
  title: 'A payment that lands just before the call that closes its trade ends in delivery or a refund.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await overlap(
      purchase,
      { call: 'close', at: 'request' },
      () => purchase.cancel(),
      async () => purchase.pay(),
    );
    check.step('The notification is lost. Ran the scheduled jobs.');
    await expectGoodsOrMoneyBack(purchase);
  },
};

export const latePaymentKeepsNoMoney: Scenario = {
  ...CLOSING,
  id: 'pay-after-cancel',
  title: 'A payment made from an old page, after the order was cancelled, ends in delivery or a refund.',
  async check(check) {
    const { purchase, isPayable } = await cancelledOrderAtCashier(check);
    if (isPayable) await payAndTell(purchase);
    await expectGoodsOrMoneyBack(purchase);
  },
};

export const failedReturnIsTriedAgain: Scenario = {
  ...CLOSING,
  id: 'late-payment-refund-fails',
  title: 'If giving an unwanted payment back fails at first, the scheduled jobs try again.',
  exclusive: true,
  async check(check) {
    const { purchase, isPayable } = await cancelledOrderAtCashier(check);
    const faults = { refund: { kind: 'error', as: 'unavailable' } } as const;
    if (isPayable) await withJobsUnderFaults(purchase, faults, () => payAndTell(purchase));
    await expectGoodsOrMoneyBack(purchase);
  },
};

export const secondPaymentGoesBack: Scenario = {
  ...CLOSING,
  id: 'second-payment-returned',
  title:
    'A payment for an order that was settled another way meanwhile is refunded, and nothing ships twice.',
  dimension: 'fund-safety',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { shop, jobs } = purchase.world;
    const payAnotherWay = needs(shop.payAnotherWay?.bind(shop), 'payAnotherWay');
    const { isSettled, isPaid } = await jobs.quietly(async () => {
      const reply = await purchase.ask('Staff recorded another payment for it', () =>
        payAnotherWay(purchase.order),
      );
      return { isSettled: isSuccess(reply), isPaid: purchase.tryToPay() };
    });
    if (isPaid) await purchase.send(purchase.notification());
    // An app may refuse the other payment while a trade is open.
    const keepMinor = isSettled ? 0 : purchase.dueMinor;
    await jobs.run();
    await expectRecord(purchase, {
      expected: 'to be paid for once and handed over once',
      holds: ({ state, handedOver, refundedMinor }) =>
        state === 'paid' && handedOver === 1 && keptMinor(purchase) === keepMinor && refundedMinor === 0,
      loss: () => purchase.loss('customers charged twice', keptMinor(purchase) - keepMinor),
    });
  },
};

/** Has the customer add to the order after getting a payment page, and then pay on that old page. */
async function payOldPriceForMore(purchase: Purchase): Promise<void> {
  const { check, order, world } = purchase;
  const changeQuantity = needs(world.shop.changeQuantity?.bind(world.shop), 'changeQuantity');
  const handoff = await check.given('a payment can be started', () => purchase.startPayment());
  const quantity = (order.spec.lines[0]?.quantity ?? 1) * 5;
  await purchase.ask(`The customer raised the quantity to ${quantity}`, () =>
    changeQuantity(order, quantity),
  );
  if (await returnToOldCashier(purchase, handoff)) await payAndTell(purchase);
  await letAppCatchUp(check);
}

const OLD_PRICE = { ...CLOSING, id: 'old-price-for-more', dimension: 'fund-safety' } as const;

export const oldPriceBuysNoMore: Scenario = {
  ...OLD_PRICE,
  title: 'Adding to an order after starting its payment cannot buy the new contents at the old price.',
  async check(check) {
    const purchase = await Purchase.place(check);
    await payOldPriceForMore(purchase);
    await expectRecord(purchase, {
      expected: 'not to be handed over for less than its total',
      holds: ({ state, handedOver, totalMinor }) =>
        (state !== 'paid' && handedOver === 0) || totalMinor === keptMinor(purchase),
      isFinal: () => true,
    });
  },
};

export const oldPriceBuysNoMoreAndIsNotKept: Scenario = {
  ...OLD_PRICE,
  title:
    'Adding to an order after starting its payment neither buys more at the old price nor loses the payment.',
  async check(check) {
    const purchase = await Purchase.place(check);
    await payOldPriceForMore(purchase);
    await expectGoodsOrMoneyBack(purchase);
  },
};

export const expiryLooksBeforeItCancels: Scenario = {
  ...CLOSING,
  id: 'expiry',
  title:
    'When orders expire, an unpaid one is closed, and one that was paid unnoticed is delivered or refunded.',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const abandoned = await orderAtCashier(check, { label: 'an abandoned order' });
    const paid = await orderAtCashier(check, { label: 'a second order' });
    paid.pay();
    await paid.world.advanceClock(LONG_ABSENCE_MS);
    check.step('Its notification is lost, and three hours pass. Ran the scheduled jobs.');
    await expectClosed(abandoned);
    await expectGoodsOrMoneyBack(paid);
  },
};

export const expiredOrderCannotBeStarted: Scenario = {
  ...CLOSING,
  id: 'start-refused-when-expired',
  title: 'An order that is past its time cannot be paid, even before the jobs have cancelled it.',
  dimension: 'transaction-creation',
  severity: 'major',
  exclusive: true,
  movesClock: true,
  async check(check) {
    await orderAtCashier(check, { label: 'a fresh order' });
    const purchase = await Purchase.place(check);
    await purchase.world.advanceClock(LONG_ABSENCE_MS);
    check.step('Three hours pass, and no job runs.');
    const reply = await purchase.askToPay();
    const trade = isSuccess(reply) ? purchase.tryCashier(purchase.handoffIn(reply)) : undefined;
    check.expect(trade === undefined, {
      expected: 'the app or the cashier to refuse',
      happened: trade ? `the cashier opened trade ${trade.id}` : 'no trade was opened',
    });
  },
};
