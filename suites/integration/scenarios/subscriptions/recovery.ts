// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isSuccess } from 'paygym';
import type { InjectedFault } from '../../drivers/gateway.js';
import { eventually } from '../../world/waiting.js';
import { GATEWAY_TIMEOUT_MS } from '../../world/world.js';
import { TIMEOUT_SLACK_MS } from '../steps/faults.js';
import {
  expectAccepted,
  expectMonths,
  expectProrated,
  expectRenewing,
  expectSeats,
  expectStatusStored,
} from './steps/books.js';
import type { Payer } from './steps/payer.js';
import { DAY, givenCheckout, givenSubscribed, stories, story } from './steps/story.js';

async function awaitHit(payer: Payer, fault: InjectedFault, nudge?: () => Promise<unknown>): Promise<void> {
  const hits = await eventually(() => fault.hits, Boolean, nudge);
  await payer.check.given(`the app calls ${payer.world.gateway.name}`, () =>
    payer.check.expect(hits > 0, { expected: 'a call that meets the fault', happened: 'there was none' }),
  );
}

export const lostEventsAreMadeUpFor = story({
  id: 'lost-notifications',
  title: 'With no event at all, the jobs find a paid checkout, a renewal, and an end at the provider.',
  dimension: 'exception-handling',
  severity: 'critical',
  async tell(payer) {
    await givenCheckout(payer);
    payer.pay();
    await expectMonths(payer, 1, payer.jobsAlone);
    await expectStatusStored(payer, payer.jobsAlone);
    await payer.waitForRenewal();
    await expectMonths(payer, 2, payer.jobsAlone);
    payer.world.gateway.cancel(payer.id);
    payer.check.step(`The subscription was cancelled at ${payer.world.gateway.name}.`);
    await payer.waitForRenewal();
    await expectStatusStored(payer, payer.jobsAlone);
  },
});

export const failedCancellingIsNotForgotten = stories({
  id: 'gateway-error',
  title:
    'When the provider fails to cancel, the owner is told so and can try again, or else the jobs finish it.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['gateway-error'],
  variants: ['http-error', 'system-error'] as const,
  async tell(payer, as) {
    await givenSubscribed(payer);
    await payer.waitDays(DAY.errors);
    const fault = payer.inject('cancel', { kind: 'error', as });
    const reply = await payer.cancel();
    await awaitHit(payer, fault, payer.jobsAlone);
    payer.heal();
    if (!isSuccess(reply)) expectAccepted(payer, 'cancelling again', await payer.cancel());
    await expectRenewing(payer, 0);
    await expectStatusStored(payer);
  },
});

export const hungCallIsGivenUp = story({
  id: 'gateway-timeout',
  title:
    'A query that gets no answer is given up in the configured time, and a later refresh finds the truth.',
  dimension: 'exception-handling',
  severity: 'major',
  risks: ['timeout'],
  async tell(payer) {
    const { check, world } = payer;
    await givenSubscribed(payer);
    await payer.waitDays(DAY.stall);
    await world.jobs.undisturbed(async () => {
      world.gateway.cancel(payer.id);
      check.step(`The subscription was cancelled at ${world.gateway.name}, and the event was lost.`);
      const fault = payer.inject('read', { kind: 'timeout' });
      const refreshing = Promise.allSettled([payer.refresh()]);
      await awaitHit(payer, fault);
      const limitMs = GATEWAY_TIMEOUT_MS + TIMEOUT_SLACK_MS;
      const waitedMs = await eventually(
        fault.abandonedAfterMs,
        (seen) => seen !== undefined,
        undefined,
        limitMs,
      );
      payer.heal();
      await refreshing;
      check.expect(waitedMs !== undefined && waitedMs <= limitMs, {
        expected: `the app to hang up after about ${GATEWAY_TIMEOUT_MS} ms`,
        happened: waitedMs === undefined ? 'it kept waiting' : `it hung up after ${waitedMs} ms`,
      });
      await expectStatusStored(payer, () => payer.refresh());
    });
  },
});

export const lostReplyIsRecovered = story({
  id: 'lost-reply',
  title:
    'When more seats are charged but the reply and the events are lost, the jobs hand them over, and they are charged once.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['lost-reply'],
  async tell(payer) {
    const more = payer.seats + 9;
    await givenSubscribed(payer);
    await payer.waitDays(DAY.lostReply);
    const fault = payer.inject('change', { kind: 'lost-reply', as: 'system-error' });
    await payer.changeSeats(more);
    await awaitHit(payer, fault, payer.jobsAlone);
    payer.heal();
    await payer.letJobsWork();
    // The call that lost its reply may have been one that only prepares the charge.
    if (payer.paidBills.length === 1) await payer.changeSeats(more);
    await expectSeats(payer, more, payer.jobsAlone);
    await payer.changeSeats(more);
    await expectMonths(payer, 1, payer.jobsAlone);
    expectProrated(payer, more);
  },
});

export const checkoutSurvivesCrash = story({
  id: 'crash-during-checkout',
  title: 'A checkout that is paid while the app is down is found by the jobs after a restart.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['crash'],
  exclusive: true,
  async tell(payer) {
    const { app } = payer.world;
    await givenCheckout(payer);
    await app.kill();
    try {
      payer.pay();
    } finally {
      await app.start();
    }
    payer.check.step(
      'The app was killed before that payment, and started again after it. The events were lost.',
    );
    await expectMonths(payer, 1, payer.jobsAlone);
    await expectStatusStored(payer, payer.jobsAlone);
  },
});

export const failedWriteLosesNothing = story({
  id: 'failed-write',
  title:
    'If the month cannot be stored, the renewal is not half booked, and the month is added once storage works.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['consistent-database'],
  exclusive: true,
  async tell(payer) {
    await givenSubscribed(payer);
    const mend = await payer.world.shop.breakPeriods(payer.account);
    try {
      payer.check.step("Made writes to the account's periods fail.");
      await payer.waitForRenewal();
      await payer.carryOn();
    } finally {
      await mend();
    }
    payer.check.step('Mended the storage.');
    await expectMonths(payer, 2);
  },
});
