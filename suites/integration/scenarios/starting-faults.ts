// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Products that begin with a call from the server, when that call goes wrong.
import { setTimeout as delay } from 'node:timers/promises';
import { isSuccess, type Reply } from 'paygym';
import { type CallFault, UNKNOWN_RESULTS } from '../drivers/gateway.js';
import { eventually, waitAtMost } from '../world/waiting.js';
import { GATEWAY_TIMEOUT_MS, POLL_INTERVAL_MS } from '../world/world.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import {
  expectFulfilledOnce,
  expectGoodsOrMoneyBack,
  expectRecord,
  isFulfilled,
  keptMinor,
} from './steps/books.js';
import { needsFeature } from './steps/capabilities.js';
import {
  awaitHit,
  crashAndRestart,
  meetFault,
  overlap,
  TIMEOUT_SLACK_MS,
  whileFaulty,
} from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import { letAppCatchUp } from './steps/stories.js';

const STARTING = { layer: 'integration', dimension: 'exception-handling', severity: 'critical' } as const;
const CUSTOMER_TRIES = 4;

export interface StartingOptions {
  /**
   * How long the instruction lets an app hold an order back after an unknown result, as a till does until it gives a
   * payment up. The scenario then moves the clock that far before it expects a new payment to work.
   */
  holdsBackMs?: number;
  /** How the instruction lets someone end that hold at once, as a cashier does. It needs no clock. */
  release?(purchase: Purchase): Promise<unknown>;
}

function scheduling({ holdsBackMs }: StartingOptions): Pick<Scenario, 'exclusive' | 'movesClock'> {
  return holdsBackMs === undefined ? {} : { exclusive: true, movesClock: true };
}

/** One honest try. A payment code pays by itself; anything else is taken to the cashier. */
async function tryToBuy(purchase: Purchase): Promise<void> {
  const { shop, gateway } = purchase.world;
  const reply = await purchase.askToPayOnce('pays');
  const handoff = isSuccess(reply) ? shop.handoffIn?.(reply) : undefined;
  const trade = handoff && purchase.tryCashier(handoff);
  if (!trade || !gateway.pay(trade.id)) return;
  purchase.check.step('The customer paid.');
  await purchase.send(purchase.notification('payment', trade.id));
}

/** The customer tries again, a few times, for as long as no money has left their account. */
async function keepTrying(purchase: Purchase, release?: StartingOptions['release']): Promise<boolean> {
  const { shop, jobs } = purchase.world;
  for (let tries = 0; tries < CUSTOMER_TRIES; tries++) {
    if (isFulfilled(await shop.record(purchase.order))) return true;
    if (tries > 0 && keptMinor(purchase) === 0) await release?.(purchase);
    await purchase.refresh();
    if (keptMinor(purchase) === 0) await tryToBuy(purchase);
    await delay(POLL_INTERVAL_MS);
    await jobs.run();
  }
  return keptMinor(purchase) > 0;
}

/** With the gateway well again, the order can be bought, for one payment, and no trade is left to be paid again. */
export async function expectBoughtOnce(purchase: Purchase, options: StartingOptions = {}): Promise<void> {
  const { check, world } = purchase;
  const { holdsBackMs, release } = options;
  if (!(await keepTrying(purchase, release)) && holdsBackMs !== undefined) {
    await world.advanceClock(holdsBackMs);
    check.step(`${Math.round(holdsBackMs / 1000)} seconds pass.`);
    await keepTrying(purchase);
  }
  await expectFulfilledOnce(purchase);
  const open = await eventually(
    () => purchase.openTradeIds,
    (ids) => ids.length === 0,
    () => world.jobs.run(),
  );
  check.expect(open.length === 0, {
    expected: 'no trade to be left that the customer could pay as well',
    happened: `the open trades are: ${open.join(', ') || 'none'}`,
    loss: purchase.loss('customers charged twice', open.length * purchase.dueMinor),
  });
}

/** An app may repeat a failed call by itself, and a payment code then really pays. Only paying for nothing is wrong. */
export async function expectNothingGivenAway(check: ScenarioCheck, ...purchases: Purchase[]): Promise<void> {
  await letAppCatchUp(check);
  for (const purchase of purchases) {
    await expectRecord(purchase, {
      expected: 'to stay unpaid, with nothing handed over, unless it has really been paid',
      holds: ({ state, handedOver, paidMinor }) =>
        keptMinor(purchase) >= purchase.dueMinor ||
        (['unpaid', 'cancelled'].includes(state) && handedOver === 0 && paidMinor === 0),
      isFinal: () => true,
    });
  }
}

function startUnder(purchase: Purchase, fault: CallFault): Promise<Reply> {
  return meetFault(purchase, 'start', fault, () => purchase.askToPayOnce('pays'));
}

export function failedStartCanBeRetried(options: StartingOptions = {}): Scenario {
  return {
    ...STARTING,
    ...scheduling(options),
    id: 'start-call-fails',
    risks: ['gateway-error'],
    title:
      'If the call that starts a payment ends in an error, nothing is handed over, and the customer can try again.',
    async check(check) {
      const purchase = await Purchase.placeWatched(check);
      await startUnder(purchase, { kind: 'error', as: check.random.pick(UNKNOWN_RESULTS) });
      await expectNothingGivenAway(check, purchase);
      await expectBoughtOnce(purchase, options);
    },
  };
}

export function hungStartIsGivenUp(options: StartingOptions = {}): Scenario {
  return {
    ...STARTING,
    ...scheduling(options),
    id: 'start-call-timeout',
    risks: ['timeout'],
    title:
      'If the call that starts a payment gets no answer, the app stops waiting, and the customer can try again.',
    async check(check) {
      const purchase = await Purchase.placeWatched(check);
      const { gateway } = purchase.world;
      const limitMs = GATEWAY_TIMEOUT_MS + TIMEOUT_SLACK_MS;
      const gaveUp = await whileFaulty(purchase, 'start', { kind: 'timeout' }, async (injected) => {
        let isAnswered = false;
        const asked = purchase.askToPayOnce('pays').then(() => {
          isAnswered = true;
        });
        await awaitHit(purchase, 'start', injected, asked);
        const hasGivenUp = (): boolean =>
          isAnswered ||
          purchase.startedIds.some((id) => gateway.calls(id, 'start').some((call) => call.abandoned));
        await waitAtMost(limitMs, asked, hasGivenUp);
        return hasGivenUp();
      });
      check.expect(gaveUp, {
        expected: `the app to stop waiting after ${gateway.settings.timeoutMs}, which is ${GATEWAY_TIMEOUT_MS} ms`,
        happened: gaveUp ? 'it did' : `it was still waiting after ${limitMs} ms`,
      });
      await expectNothingGivenAway(check, purchase);
      await expectBoughtOnce(purchase, options);
    },
  };
}

export function lostStartReplyChargesOnce(options: StartingOptions = {}): Scenario {
  return {
    ...STARTING,
    ...scheduling(options),
    id: 'start-call-lost-reply',
    risks: ['lost-reply'],
    title:
      'If the call that starts a payment works but its answer is lost, trying again at once charges once.',
    dimension: 'fund-safety',
    async check(check) {
      const purchase = await Purchase.placeWatched(check);
      const fault = { kind: 'lost-reply', as: check.random.pick(UNKNOWN_RESULTS) } as const;
      await whileFaulty(purchase, 'start', fault, async (injected) => {
        await purchase.askToPayOnce('pays');
        await awaitHit(purchase, 'start', injected);
        injected.remove();
        // Still inside the quiet stretch, so that no job run finds the first try before the second is made.
        await tryToBuy(purchase);
      });
      await expectBoughtOnce(purchase, options);
    },
  };
}

export const forgedStartReplyIsNotBelieved: Scenario = {
  ...STARTING,
  id: 'start-call-forged',
  risks: ['bad-signature'],
  title:
    'An answer to the starting call that is unsigned, or signed with another key, is neither booked nor passed on.',
  dimension: 'payment-confirmation',
  async check(check) {
    const purchases: Purchase[] = [];
    for (const flaw of ['unsigned', 'foreign-key'] as const) {
      const purchase = await Purchase.placeWatched(check, { label: `order ${purchases.length + 1}` });
      const reply = await startUnder(purchase, {
        kind: 'false-success',
        flaw,
        amountMinor: purchase.dueMinor,
      });
      const handoff = isSuccess(reply) ? purchase.world.shop.handoffIn?.(reply) : undefined;
      check.expect(handoff === undefined, {
        expected: 'the app to give the customer nothing from that answer to pay with',
        happened: `it handed out ${handoff ? JSON.stringify(handoff) : 'nothing'}`,
      });
      purchases.push(purchase);
    }
    await expectNothingGivenAway(check, ...purchases);
  },
};

export function startSurvivesCrash(options: StartingOptions = {}): Scenario {
  return {
    ...STARTING,
    ...scheduling(options),
    id: 'crash-during-start',
    risks: ['crash'],
    title: 'A payment that was started just as the app died is not forgotten, and the order is charged once.',
    dimension: 'fund-safety',
    exclusive: true,
    async check(check) {
      const purchase = await Purchase.placeWatched(check);
      await whileFaulty(purchase, 'start', { kind: 'hold', at: 'reply' }, async (injected) => {
        const unanswered = purchase.askToPayOnce('pays');
        await awaitHit(purchase, 'start', injected, unanswered);
        await crashAndRestart(check);
        await unanswered;
      });
      await expectBoughtOnce(purchase, options);
    },
  };
}

/** For products whose starting call makes the trade. An order QR has none until the answer is shown and scanned. */
export const resultBeforeReplyIsKept: Scenario = {
  ...STARTING,
  id: 'notify-before-reply',
  risks: ['race'],
  title:
    'News of a payment that arrives before the answer to the starting call is kept, and that answer undoes nothing.',
  async check(check) {
    needsFeature((await check.world()).gateway, 'payments before the starting call is answered');
    const purchase = await Purchase.placeWatched(check);
    let isHeard = true;
    const payAndTell = async (): Promise<void> => {
      await check.given('the starting call makes a trade', () => {
        const { length } = purchase.tradeIds;
        check.expect(length > 0, { expected: 'a trade', happened: `there are ${length}` });
      });
      if (purchase.tryToPay()) isHeard = await purchase.send(purchase.notification());
    };
    await overlap(
      purchase,
      { call: 'start', at: 'reply', isPatient: true },
      () => purchase.askToPayOnce('needs-password'),
      payAndTell,
    );
    if (!isHeard) await purchase.deliver();
    await letAppCatchUp(check);
    await expectGoodsOrMoneyBack(purchase);
  },
};
