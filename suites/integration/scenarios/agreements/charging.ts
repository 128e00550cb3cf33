// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { describeReply, isSuccess } from 'paygym';
import { awaitOverlap } from '../../world/overlap.js';
import { eventually, waitAtMost } from '../../world/waiting.js';
import {
  callsSoFar,
  expectNextPeriod,
  expectNoRenewalCharge,
  expectOneNumber,
  expectPeriods,
} from './steps/books.js';
import { givenPaidUp, START, signAndPay, stories, story } from './steps/story.js';
import type { Subscriber } from './steps/subscriber.js';

const FIRST_CALL_WAIT_MS = 20_000;

export function renewalUsesProduct(...products: string[]) {
  return story({
    id: 'renewal-charge',
    title:
      'A renewal is charged under the stored agreement with the right product, and adds the period that follows.',
    dimension: 'product-apis',
    severity: 'major',
    async tell(subscriber) {
      await givenPaidUp(subscriber);
      await subscriber.waitForRenewal();
      await expectNextPeriod(subscriber, 2);
      const product = subscriber.world.gateway.chargeCalls(subscriber.id).at(-1)?.product ?? 'nothing';
      subscriber.check.expect(products.includes(product), {
        expected: products.join(' or '),
        happened: `it used ${product}`,
      });
    },
  });
}

export const acceptedIsNotPaid = stories({
  id: 'sign-and-charge-separate',
  title:
    'A charge that is only accepted or waiting buys nothing. Its paid notification is acknowledged and buys the period.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  variants: ['pending', 'accepted'] as const,
  async tell(subscriber, outcome) {
    const { check, world } = subscriber;
    await givenPaidUp(subscriber);
    const number = await subscriber.renewIntoPending(outcome);
    await subscriber.deliver(world.gateway.forgeAboutCharge(number, { kind: 'waiting' }));
    await subscriber.letJobsWork();
    await expectPeriods(subscriber, 1);
    subscriber.settleCharge('paid');
    const { acknowledged, answer } = await subscriber.deliver(world.gateway.paymentNotification(number));
    check.expect(acknowledged, { expected: 'it to be acknowledged', happened: `the app answered ${answer}` });
    await expectNextPeriod(subscriber, 2);
  },
});

export const pendingChargeBlocksOthers = story({
  id: 'charge-blocked-while-pending',
  title: 'No other charge is started while one is waiting for its result, even on the next day.',
  dimension: 'transaction-creation',
  severity: 'major',
  async tell(subscriber) {
    await givenPaidUp(subscriber);
    const earlierCalls = callsSoFar(subscriber);
    await subscriber.renewIntoPending();
    await subscriber.waitDays(1);
    await subscriber.letJobsWork();
    await expectPeriods(subscriber, 1);
    expectOneNumber(subscriber, earlierCalls);
    subscriber.world.gateway.setChargeOutcome(subscriber.id, 'paid');
    // An app that has called a stale charge off may leave its next try until tomorrow.
    if (subscriber.agreement.pendingCharge) subscriber.settleCharge('paid');
    else await subscriber.waitDays(1);
    await expectNextPeriod(subscriber, 2);
  },
});

export const parallelRunsChargeOnce = story({
  id: 'race-double-create',
  title: 'Billing runs that overlap send one charge for a period, and add the period once.',
  dimension: 'transaction-creation',
  severity: 'critical',
  risks: ['race'],
  startsOn: START.race,
  async tell(subscriber) {
    const { jobs } = subscriber.world;
    await givenPaidUp(subscriber);
    const earlierCalls = callsSoFar(subscriber);
    const hold = subscriber.inject('charge', { kind: 'hold', at: 'request' });
    await subscriber.waitForRenewal();
    const runs: Promise<unknown>[] = [];
    const startRuns = (): Promise<unknown> => {
      const both = Promise.allSettled([jobs.runOutOfTurn(), jobs.runOutOfTurn()]);
      runs.push(both);
      return both;
    };
    await subscriber.awaitHit(hold, () => waitAtMost(FIRST_CALL_WAIT_MS, startRuns(), () => hold.hits > 0));
    const laterRuns = startRuns();
    subscriber.check.step('Ran the jobs several times at once, while the first charge was held.');
    await awaitOverlap(subscriber.world.app, laterRuns, () => hold.hits > 2);
    subscriber.heal();
    await Promise.all(runs);
    expectOneNumber(subscriber, earlierCalls);
    await expectNextPeriod(subscriber, 2);
  },
});

export const oldNewsChangesNothing = story({
  id: 'notify-replay',
  title:
    "Repeated or outdated notifications buy nothing more and undo nothing, and last period's do not pay this one.",
  dimension: 'business-fulfilment',
  severity: 'critical',
  risks: ['replay'],
  async tell(subscriber) {
    const { check, world } = subscriber;
    await givenPaidUp(subscriber);
    const [first = ''] = subscriber.agreement.paidCharges;
    const second = await subscriber.renewIntoPending();
    await subscriber.deliver(world.gateway.paymentNotification(first));
    await subscriber.deliver(world.gateway.notification(subscriber.id, 'sign'));
    await subscriber.letJobsWork();
    await expectPeriods(subscriber, 1);

    subscriber.settleCharge('paid');
    const paid = world.gateway.paymentNotification(second);
    await Promise.all([paid, paid, paid].map((copy) => subscriber.deliver(copy)));
    await subscriber.deliver(world.gateway.forgeAboutCharge(second, { kind: 'waiting' }));
    const { acknowledged, answer } = await subscriber.deliver(paid);
    check.expect(acknowledged, {
      expected: 'a repeat to be acknowledged',
      happened: `the app answered ${answer}`,
    });
    await subscriber.letJobsWork();
    await expectNextPeriod(subscriber, 2);
  },
});

async function expectFailures(subscriber: Subscriber, count: number): Promise<void> {
  await eventually(
    () => subscriber.agreement.failedCharges,
    (seen) => seen >= count,
    subscriber.carryOn,
  );
  await subscriber.letJobsWork();
  const { failedCharges } = subscriber.agreement;
  subscriber.check.expect(failedCharges === count, {
    expected: `${count} declined tries by ${subscriber.calendar.today}`,
    happened: `there were ${failedCharges}`,
  });
}

export const declinedChargeBuysNothing = story({
  id: 'declined-not-paid',
  title: 'A declined renewal leaves its invoice open and adds no period.',
  dimension: 'exception-handling',
  severity: 'critical',
  async tell(subscriber) {
    const { check, world } = subscriber;
    await givenPaidUp(subscriber);
    world.gateway.setChargeOutcome(subscriber.id, 'declined');
    await subscriber.waitForRenewal();
    const failures = await eventually(() => subscriber.agreement.failedCharges, Boolean, subscriber.carryOn);
    await check.given('the app charges a renewal', () =>
      check.expect(failures > 0, { expected: 'a charge for the next period', happened: 'there was none' }),
    );
    await subscriber.letJobsWork();
    await expectPeriods(subscriber, 1);
    const state = (await subscriber.record()).invoices.at(-1)?.state;
    check.expect(state === 'open', {
      expected: 'the invoice to stay open, with no period',
      happened: `it is ${state}`,
    });
  },
});

export function retriesAreBounded(maxTries: number) {
  return story({
    id: 'charge-retry-bounded',
    title: 'A declined renewal is tried once a day, a limited number of times, and adds no period.',
    dimension: 'exception-handling',
    severity: 'major',
    async tell(subscriber) {
      await givenPaidUp(subscriber);
      subscriber.world.gateway.setChargeOutcome(subscriber.id, 'declined');
      await subscriber.waitForRenewal();
      for (let tries = 1; tries <= maxTries; tries += 1) {
        await expectFailures(subscriber, tries);
        await subscriber.waitDays(1);
      }
      await expectFailures(subscriber, maxTries);
      await expectPeriods(subscriber, 1);
    },
  });
}

export const silentFailureIsRetried = story({
  id: 'failed-charge-retried',
  title:
    'A pending charge that fails without a notification is found out, and the next try pays for the period.',
  dimension: 'exception-handling',
  severity: 'major',
  async tell(subscriber) {
    await givenPaidUp(subscriber);
    await subscriber.renewIntoPending();
    subscriber.settleCharge('failed');
    await subscriber.letJobsWork();
    await expectPeriods(subscriber, 1);
    subscriber.world.gateway.setChargeOutcome(subscriber.id, 'paid');
    await subscriber.waitDays(1);
    await expectNextPeriod(subscriber, 2);
  },
});

export const chargeStaysWithinLimit = story({
  id: 'charge-within-limit',
  title: 'An invoice above the agreed limit is neither sent to the gateway nor paid in part.',
  dimension: 'fund-safety',
  severity: 'critical',
  risks: ['over-refund-or-capture'],
  async tell(subscriber) {
    const { check, account, seats, world } = subscriber;
    await givenPaidUp(subscriber);
    const reply = await subscriber.ask('The owner added a seat', () =>
      world.shop.changeSeats(account, seats + 1),
    );
    check.expect(isSuccess(reply), {
      expected: 'seats to change as before',
      happened: `it answered ${describeReply(reply)}`,
    });
    await expectNoRenewalCharge(subscriber, 'the invoice is above the price at signing');
  },
});

export const monthEndRenews = story({
  id: 'billing-period-arithmetic',
  title:
    'An account that signs on the 31st, just after midnight in Beijing, renews across February with no gap or overlap.',
  dimension: 'business-fulfilment',
  severity: 'major',
  startsOn: START.monthEnd,
  async tell(subscriber) {
    await signAndPay(subscriber);
    for (const count of [2, 3]) {
      await subscriber.waitForRenewal();
      await expectNextPeriod(subscriber, count);
    }
  },
});
