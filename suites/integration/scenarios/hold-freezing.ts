// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A hold up to the moment that the goods leave.
import { setTimeout as delay } from 'node:timers/promises';
import type { HoldGateway, HoldShop } from '../drivers/holds.js';
import { eventually } from '../world/waiting.js';
import { POLL_INTERVAL_MS } from '../world/world.js';
import type { Scenario } from './scenario.js';
import { expectFulfilledOnce, expectRecord, expectUnpaid } from './steps/books.js';
import { Visit } from './steps/browsing.js';
import { Deposit } from './steps/deposit.js';
import { Purchase } from './steps/purchase.js';
import { expectIgnored, fulfilledOrder, letAppCatchUp, orderAtCashier } from './steps/stories.js';

export type HoldScenario = Scenario<HoldShop, HoldGateway>;

const FREEZING = { layer: 'integration', dimension: 'exception-handling', severity: 'critical' } as const;

export const scanToSecuredOrder: HoldScenario = {
  id: 'journey-scan',
  title: 'In a browser, the page that shows the code notices the freeze by itself, before any notification.',
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    purchase.openCashier({ qrCode: await visit.readQrCode() });
    await purchase.world.jobs.undisturbed(async () => {
      purchase.pay();
      // The customer does nothing but wait a second time, for a browser on a busy machine.
      await visit.expectStateShown('paid', async () => {});
    });
    await visit.close();
    await expectFulfilledOnce(purchase);
  },
};

export const otherFreezeIsNotThisOne: HoldScenario = {
  ...FREEZING,
  id: 'notify-reference-mismatch',
  title:
    "A signed freeze under other numbers secures nothing, and does not replace a deposit's stored authorization.",
  dimension: 'payment-confirmation',
  async check(check) {
    const { gateway } = await check.world();
    const waiting = await orderAtCashier(check, { label: 'a waiting order' });
    const deposit = await Deposit.frozen(check);
    const { purchase } = deposit;
    await waiting.send(gateway.makeUpOtherFreeze(waiting.tradeId, 'every-number'));
    await purchase.send(gateway.makeUpOtherFreeze(purchase.tradeId, 'authorization'));
    await expectIgnored(check, waiting);
    await purchase.cancel();
    await deposit.expectOutcome({ capturedMinor: 0, isSettled: true });
  },
};

export const waitingHoldIsPolled: HoldScenario = {
  ...FREEZING,
  id: 'wait-is-polled',
  title: 'The scheduled jobs keep asking about a waiting hold, and find its freeze with no notification.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway, jobs } = purchase.world;
    const countQueries = (): number => gateway.calls(purchase.tradeId, 'query').length;
    const queries = await eventually(
      countQueries,
      (count) => count >= 2,
      () => jobs.run(),
    );
    check.expect(queries >= 2, {
      expected: 'the jobs to ask about the waiting hold again and again',
      happened: `there were ${queries} queries`,
    });
    await expectUnpaid(purchase);
    purchase.pay();
    check.step('Its notification is lost. Ran the scheduled jobs.');
    await expectFulfilledOnce(purchase);
  },
};

export const lapsedCodeIsReplaced: HoldScenario = {
  ...FREEZING,
  id: 'retry-after-closed',
  title: 'After a code has timed out, the customer gets a new one, and its freeze secures the order.',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway, jobs } = purchase.world;
    gateway.expire(purchase.tradeId);
    check.step('The code timed out at the gateway.');
    await purchase.refresh();
    await delay(POLL_INTERVAL_MS);
    await jobs.run();
    // If the gateway is slow to say so, an app rightly offers the same code, and the customer clicks again.
    if (!purchase.tryCashier(await purchase.startPayment())) await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

function expectUnsecured(purchase: Purchase): Promise<void> {
  return expectRecord(purchase, {
    expected: 'not to leave, or to be able to, and to have no deposit left in the books',
    holds: ({ isDispatched, handedOver, paidMinor, refundedMinor }) =>
      !isDispatched && handedOver === 0 && paidMinor === refundedMinor,
    isFinal: ({ isDispatched }) => isDispatched,
  });
}

export const endedHoldLetsNothingLeave: HoldScenario = {
  ...FREEZING,
  id: 'events-out-of-order',
  title:
    'Nothing leaves against a hold that has ended, whether its release is notified after its freeze, before it, or never.',
  async check(check) {
    const { gateway, shop } = await check.world();
    await Deposit.withGoodsOut(check);
    const { purchase: inOrder } = await Deposit.frozen(check);
    gateway.endHold(inOrder.tradeId);
    check.step('That hold ran out, and the gateway released it.');
    await inOrder.send(inOrder.notification('refund'));

    const reversed = await orderAtCashier(check, { label: 'an order whose notifications are delayed' });
    reversed.pay();
    gateway.endHold(reversed.tradeId);
    check.step('That hold ran out too.');
    await reversed.send(reversed.notification('refund'));
    await reversed.send(reversed.notification('payment'));

    const untold = await fulfilledOrder(check, { label: 'an order whose release is never notified' });
    gateway.endHold(untold.tradeId);
    check.step('That hold ran out too. The notification is lost.');

    // An app may watch its frozen holds from the jobs.
    await delay(POLL_INTERVAL_MS);
    await letAppCatchUp(check);
    await expectUnsecured(inOrder);
    await expectUnsecured(reversed);
    for (const purchase of [inOrder, reversed, untold]) {
      await purchase.ask(`Staff tried to hand over ${purchase.label}`, () => shop.dispatch(purchase.order));
      await expectUnsecured(purchase);
    }
  },
};

export const cancelOrUnfreeze: HoldScenario = {
  ...FREEZING,
  id: 'hold-cancel-vs-unfreeze',
  title:
    'Cancelling an order cancels a hold that is still waiting, and unfreezes one that is frozen. Never the reverse.',
  severity: 'major',
  async check(check) {
    const { gateway, jobs } = await check.world();
    const waiting = await orderAtCashier(check, { label: 'a waiting order' });
    const deposit = await Deposit.frozen(check);
    await waiting.cancel();
    await deposit.purchase.cancel();
    const state = await eventually(
      () => gateway.trade(waiting.tradeId)?.state,
      (now) => now !== 'open',
      () => jobs.run(),
    );
    const unfreezes = gateway.calls(waiting.tradeId, 'refund').length;
    check.expect(state === 'closed' && unfreezes === 0, {
      expected: 'the waiting hold to be cancelled, with no call to unfreeze it',
      happened: `it is ${state}, after ${unfreezes} calls to unfreeze it`,
    });
    await deposit.expectOutcome({ capturedMinor: 0, isSettled: true });
    const cancels = gateway.calls(deposit.purchase.tradeId, 'cancel').length;
    check.expect(cancels === 0, {
      expected: 'the frozen hold to be unfrozen, with no call to cancel it',
      happened: `there were ${cancels} calls to cancel it`,
    });
  },
};
