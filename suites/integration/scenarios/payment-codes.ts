// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A till that charges the customer's payment code, and hears of the result only through replies and queries.
import { describeReply, type Reply } from 'paygym';
import { eventually, waitAtMost, waitUntil } from '../world/waiting.js';
import { GATEWAY_TIMEOUT_MS } from '../world/world.js';
import type { Scenario } from './scenario.js';
import { expectBoughtOnce, expectNothingGivenAway } from './starting-faults.js';
import { expectFulfilledOnce, expectGoodsOrMoneyBack, expectRefunded } from './steps/books.js';
import { needs } from './steps/capabilities.js';
import { awaitHit, meetFault, whileFaulty } from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import { refundHonestly } from './steps/refunding.js';
import { expectIgnored, fulfilledOrder, letAppCatchUp, orderAtCashier } from './steps/stories.js';

const AT_TILL = { layer: 'integration', dimension: 'exception-handling', severity: 'critical' } as const;
/** Longer than SDKs wait by default, so that even an app that set no timeout has hung up. */
const LATE_MS = 8000;
const OWN_INITIATIVE_MS = 1000;

export function stopWaiting(purchase: Purchase): Promise<Reply> {
  const { shop } = purchase.world;
  const stop = needs(shop.stopWaiting?.bind(shop), 'stopWaiting');
  return purchase.ask(`The cashier stopped waiting for the payment of ${purchase.label}`, () =>
    stop(purchase.order),
  );
}

/** Whether the app answered so soon that it cannot have given up on the gateway, as it may on a busy machine. */
async function scanIsAnsweredInTime(purchase: Purchase, behaviour: 'pays' | 'declined'): Promise<boolean> {
  const startedAt = Date.now();
  const reply = await purchase.askToPayOnce(behaviour);
  const isInTime = Date.now() - startedAt < GATEWAY_TIMEOUT_MS;
  const sent = await eventually(() => purchase.startedIds.length > 0, Boolean);
  purchase.check.expect(sent, {
    expected: 'the payment code to be sent to the gateway',
    happened: sent ? 'it was' : `it was not, and the app answered ${describeReply(reply)}`,
  });
  return isInTime;
}

function stateOfTrade({ world }: Purchase, id: string): string | undefined {
  return world.gateway.trade(id)?.state;
}

async function expectJobsToClose(purchase: Purchase, id: string): Promise<void> {
  const state = await eventually(
    () => stateOfTrade(purchase, id),
    (seen) => seen === 'closed',
    () => purchase.world.jobs.run(),
  );
  purchase.check.expect(state === 'closed', {
    expected: `trade ${id} to be ended, so that the customer cannot pay after leaving`,
    happened: `it is ${state}`,
  });
}

export const instantPaymentSettles: Scenario = {
  ...AT_TILL,
  id: 'instant-payment-settles',
  title: 'A payment code that pays at once settles the order, with no refresh and no job run.',
  dimension: 'payment-confirmation',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    await purchase.world.jobs.undisturbed(async () => {
      const isInTime = await scanIsAnsweredInTime(purchase, 'pays');
      await expectFulfilledOnce(purchase, async () => isInTime || purchase.refresh());
    });
  },
};

export const declinedCodeCanBeFollowed: Scenario = {
  ...AT_TILL,
  id: 'declined-then-new-code',
  title: 'A declined payment code pays nothing, and the customer can pay with another straight away.',
  async check(check) {
    const purchase = await Purchase.place(check);
    const isInTime = await scanIsAnsweredInTime(purchase, 'declined');
    await expectIgnored(check, purchase);
    await expectBoughtOnce(purchase, isInTime ? {} : { release: stopWaiting });
  },
};

export const mismatchedPayReplyIsNotBelieved: Scenario = {
  ...AT_TILL,
  id: 'pay-reply-mismatch',
  risks: ['wrong-amount'],
  title: 'A signed answer to the charge that shows a smaller amount, or another trade, pays nothing.',
  dimension: 'payment-confirmation',
  async check(check) {
    const purchases: Purchase[] = [];
    for (const flaw of ['other-amount', 'other-trade'] as const) {
      const purchase = await Purchase.place(check, { label: `order ${purchases.length + 1}` });
      const amountMinor = purchase.dueMinor - (flaw === 'other-amount' ? 1 : 0);
      await meetFault(purchase, 'start', { kind: 'false-success', flaw, amountMinor }, () =>
        purchase.askToPayOnce('pays'),
      );
      purchases.push(purchase);
    }
    await expectNothingGivenAway(check, ...purchases);
  },
};

export const lateChargeIsNotForgotten: Scenario = {
  ...AT_TILL,
  id: 'charge-arrives-late',
  risks: ['timeout'],
  title:
    'A charge that takes effect only after a query has found no such trade ends in delivery or a refund.',
  async check(check) {
    const purchase = await Purchase.place(check);
    await whileFaulty(purchase, 'start', { kind: 'hold', at: 'request' }, async (injected) => {
      const asked = purchase.askToPayOnce('pays');
      await awaitHit(purchase, 'start', injected, asked);
      await waitAtMost(LATE_MS, asked, () => false);
      await purchase.refresh();
    });
    // There is never a trade if the app has cancelled the number.
    await eventually(() => purchase.tradeIds.length > 0, Boolean);
    await expectGoodsOrMoneyBack(purchase);
  },
};

/** `patienceMs` is how long the instruction has the till wait for a password. */
export function abandonedChargeIsEnded(patienceMs: number): Scenario {
  return {
    ...AT_TILL,
    id: 'abandoned-charge-ended',
    title:
      'A payment that is never confirmed is ended when its time is up, not before, and the order can still be paid.',
    exclusive: true,
    movesClock: true,
    async check(check) {
      const purchase = await orderAtCashier(check);
      const { world, tradeId } = purchase;
      const stepMs = Math.round(patienceMs * 0.6);
      await world.advanceClock(stepMs);
      await world.jobs.run();
      check.step(`${stepMs / 1000} seconds pass. Ran the scheduled jobs.`);
      check.expect(stateOfTrade(purchase, tradeId) === 'open', {
        expected: 'the customer still to have time for the password',
        happened: `the trade is ${stateOfTrade(purchase, tradeId)}`,
      });
      await world.advanceClock(stepMs);
      check.step('As long again passes. Ran the scheduled jobs.');
      await expectJobsToClose(purchase, tradeId);
      await expectBoughtOnce(purchase, { release: stopWaiting });
    },
  };
}

export const unfinishedCancelIsRepeated: Scenario = {
  ...AT_TILL,
  id: 'cancel-repeated',
  title:
    'A cancel that asks to be sent again is repeated until it works, and no second trade is opened meanwhile.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { world, tradeId } = purchase;
    await whileFaulty(purchase, 'cancel', { kind: 'retry-later' }, async (injected) => {
      const reply = await stopWaiting(purchase);
      check.expect(reply.status !== 0, {
        expected: 'the app to answer while the cancel keeps failing',
        happened: `it answered ${describeReply(reply)}`,
      });
      // An app that closes the trade instead never meets the fault, and is as safe.
      const hasTried = (): boolean => injected.hits > 0 || stateOfTrade(purchase, tradeId) === 'closed';
      await waitUntil(OWN_INITIATIVE_MS, hasTried);
      if (!hasTried()) await waitAtMost(LATE_MS, world.jobs.runOutOfTurn(), hasTried);
      await purchase.askToPayOnce('needs-password');
      const open = purchase.openTradeIds;
      check.expect(open.length <= 1, {
        expected: 'at most one trade that the customer can pay',
        happened: `the open trades are: ${open.join(', ') || 'none'}`,
        loss: purchase.loss('customers charged twice', purchase.dueMinor),
      });
    });
    await expectJobsToClose(purchase, tradeId);
    await expectBoughtOnce(purchase, { release: stopWaiting });
  },
};

export const acceptedPaymentIsNeverCancelled: Scenario = {
  ...AT_TILL,
  id: 'refund-not-reversal',
  title:
    'A payment that was accepted goes back only by a refund. Giving up or cancelling the order does not reverse it.',
  dimension: 'refund-boundaries',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    await stopWaiting(purchase);
    await purchase.cancel();
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
    await refundHonestly(purchase, purchase.dueMinor);
    await expectRefunded(purchase, purchase.dueMinor);
    const { length } = purchase.world.gateway.calls(purchase.tradeId, 'refund');
    check.expect(length > 0, {
      expected: 'the money to go back by a refund call, not by a cancel',
      happened: `there were ${length} refund calls`,
    });
  },
};

/** `misuse` sends an unused code wherever else the requirement says that one may turn up. */
export function paymentCodeIsNotKept(
  misuse?: (purchase: Purchase, code: string) => Promise<Reply>,
): Scenario {
  return {
    ...AT_TILL,
    id: 'payment-code-not-kept',
    title:
      "The customer's payment code is in no table, file, log or answer, whatever becomes of the payment.",
    dimension: 'fund-safety',
    async check(check) {
      const paid = await Purchase.place(check, { label: 'a first order' });
      const { app, files, shop } = paid.world;
      const replies = [await paid.askToPayOnce('declined'), await paid.askToPayOnce('pays')];
      await check.given('payment codes are charged', () =>
        check.expect(paid.startedIds.length > 0, {
          expected: 'a charge',
          happened: `there were ${paid.startedIds.length}`,
        }),
      );
      const failed = await Purchase.place(check, { label: 'a second order' });
      if (misuse) replies.push(await misuse(failed, failed.newPaymentCode('pays')));
      const fault = { kind: 'error', as: 'http-error' } as const;
      replies.push(await meetFault(failed, 'start', fault, () => failed.askToPayOnce('pays')));
      for (const { order } of [paid, failed]) replies.push(await shop.view(order, 'owner'));

      const codes = [...paid.mark.paymentCodes, ...failed.mark.paymentCodes];
      const holdsCode = (text: string): boolean => codes.some((code) => text.includes(code));
      const expectNowhere = async (): Promise<void> => {
        const places = await files.holding(...codes);
        if (holdsCode(app.output)) places.push('the log');
        if (replies.some(({ text }) => holdsCode(text))) places.push('an answer');
        check.expect(places.length === 0, {
          expected: 'no whole payment code to be kept or sent back',
          happened: places.length > 0 ? `one is in: ${places.join(', ')}` : 'none is',
        });
      };
      await expectNowhere();
      check.beforeStop(expectNowhere);
    },
  };
}
