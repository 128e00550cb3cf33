// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type CallFault, UNKNOWN_RESULTS } from '../../drivers/gateway.js';
import { eventually, waitAtMost } from '../../world/waiting.js';
import { GATEWAY_TIMEOUT_MS } from '../../world/world.js';
import { TIMEOUT_SLACK_MS } from '../steps/faults.js';
import {
  callsSoFar,
  expectAgreement,
  expectNextPeriod,
  expectNothingGivenAway,
  expectOneNumber,
  expectPeriods,
} from './steps/books.js';
import { addDays } from './steps/calendar.js';
import { givenOffer, givenPaidUp, START, stories, story } from './steps/story.js';
import type { Subscriber } from './steps/subscriber.js';

const FIRST_CALL_WAIT_MS = 20_000;

function jobsAlone({ world }: Subscriber): () => Promise<void> {
  return () => world.jobs.run();
}

/** The renewal's result stays unknown overnight, since queries fail too. Then the gateway recovers. */
async function renewThroughFaults(
  subscriber: Subscriber,
  charge: CallFault,
  query: CallFault,
): Promise<void> {
  await givenPaidUp(subscriber);
  const earlierCalls = callsSoFar(subscriber);
  const fault = subscriber.inject('charge', charge);
  subscriber.inject('query', query);
  await subscriber.waitForRenewal();
  await subscriber.awaitHit(fault);
  await subscriber.waitDays(1);
  await subscriber.letJobsWork();
  await expectNothingGivenAway(subscriber);
  expectOneNumber(subscriber, earlierCalls);
  subscriber.heal();
  await expectRecovery(subscriber);
}

/** An app may count a call that never arrived as that day's try, so it gets another day. */
async function expectRecovery(subscriber: Subscriber): Promise<void> {
  await subscriber.letJobsWork();
  if (subscriber.agreement.paidCharges.length < 2) await subscriber.waitDays(1);
  await expectNextPeriod(subscriber, 2, jobsAlone(subscriber));
}

export const errorsDecideNothing = stories({
  id: 'gateway-error',
  title:
    'A gateway error neither pays for a period nor starts a new charge, and the renewal goes through afterwards.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['gateway-error'],
  startsOn: START.errors,
  variants: UNKNOWN_RESULTS,
  tell: (subscriber, as) => renewThroughFaults(subscriber, { kind: 'error', as }, { kind: 'error', as }),
});

export const lostReplyIsRecovered = story({
  id: 'lost-reply-same-key',
  title:
    'When a charge is paid but its reply is lost, the app keeps its number, finds the payment and adds the period.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['lost-reply'],
  startsOn: START.errors,
  tell: (subscriber) =>
    renewThroughFaults(
      subscriber,
      { kind: 'lost-reply', as: 'system-error' },
      { kind: 'error', as: 'unavailable' },
    ),
});

function falseReply(
  subscriber: Subscriber,
  flaw: Extract<CallFault, { kind: 'false-success' }>['flaw'],
): Promise<void> {
  const amountMinor = subscriber.account.priceMinor - (flaw === 'other-amount' ? 1 : 0);
  const fault = { kind: 'false-success', flaw, amountMinor } as const;
  return renewThroughFaults(subscriber, fault, fault);
}

export const unverifiedReply = stories({
  id: 'reply-unverified',
  title: 'A reply to a charge or a query that claims success without a valid signature buys nothing.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  startsOn: START.errors,
  variants: ['unsigned', 'foreign-key'] as const,
  tell: falseReply,
});

export const mismatchedReply = stories({
  id: 'reply-mismatch',
  title: 'A signed reply that reports success for another amount or another trade buys nothing.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  startsOn: START.errors,
  variants: ['other-amount', 'other-trade'] as const,
  tell: falseReply,
});

export const hungChargeIsGivenUp = story({
  id: 'gateway-timeout',
  title:
    'A charge that gets no answer is given up in the configured time, buys nothing, and is finished later.',
  dimension: 'exception-handling',
  severity: 'major',
  risks: ['timeout'],
  startsOn: START.stall,
  async tell(subscriber) {
    const { check, world } = subscriber;
    await givenPaidUp(subscriber);
    const earlierCalls = callsSoFar(subscriber);
    const fault = subscriber.inject('charge', { kind: 'timeout' });
    await subscriber.waitForRenewal();
    await subscriber.awaitHit(fault);
    const limitMs = GATEWAY_TIMEOUT_MS + TIMEOUT_SLACK_MS;
    const waited = () => world.gateway.chargeCalls(subscriber.id)[earlierCalls]?.abandonedAfterMs;
    const waitedMs = await eventually(waited, (seen) => seen !== undefined, undefined, limitMs);
    check.expect(waitedMs !== undefined && waitedMs <= limitMs, {
      expected: `the app to hang up after about ${GATEWAY_TIMEOUT_MS} ms`,
      happened: waitedMs === undefined ? 'it kept waiting' : `it hung up after ${waitedMs} ms`,
    });
    await expectNothingGivenAway(subscriber);
    subscriber.heal();
    await expectRecovery(subscriber);
  },
});

export const lostNotificationsAreMadeUpFor = story({
  id: 'lost-notifications',
  title:
    'With no notification at all, the jobs find a signing and an end in the wallet, and a refresh finds a paid charge.',
  dimension: 'exception-handling',
  severity: 'major',
  async tell(subscriber) {
    const { account, world } = subscriber;
    await givenOffer(subscriber);
    subscriber.sign();
    await expectAgreement(subscriber, 'active', jobsAlone(subscriber));
    await expectNextPeriod(subscriber, 1, jobsAlone(subscriber));
    await subscriber.renewIntoPending();
    await world.jobs.undisturbed(async () => {
      subscriber.settleCharge('paid');
      await expectNextPeriod(subscriber, 2, () =>
        subscriber.ask('The owner refreshed', () => world.shop.refresh(account, 'owner')),
      );
    });
    world.gateway.endInWallet(subscriber.id);
    subscriber.check.step('The owner ended the agreement in the wallet.');
    await subscriber.waitForRenewal();
    await expectAgreement(subscriber, 'ended', jobsAlone(subscriber));
  },
});

/** Until the second renewal that it would have had, which is a day that other stories stop at anyway. */
function waitTwoMonths(subscriber: Subscriber): Promise<void> {
  const { shop } = subscriber.world;
  const secondPeriodDay = addDays(shop.lastDayOfPeriod(subscriber.nextPeriodDay), 1);
  return subscriber.waitUntilDay(addDays(shop.lastDayOfPeriod(secondPeriodDay), 1 - shop.noticeDays));
}

export const lateSigningIsFound = stories({
  id: 'late-signing-unnotified',
  title:
    'With no notification, the jobs find an offer that is signed many weeks later, and unsign one that had been ended.',
  dimension: 'exception-handling',
  severity: 'major',
  variants: ['left open', 'ended'] as const,
  async tell(subscriber, offer) {
    const { account, check, world } = subscriber;
    await givenOffer(subscriber);
    if (offer === 'ended') {
      await subscriber.ask('The owner ended the offer', () => world.shop.endAgreement(account, 'owner'));
    }
    await waitTwoMonths(subscriber);
    await subscriber.letJobsWork();
    // An offer that comes with a first payment can lapse with that payment's trade.
    if (!world.gateway.sign(subscriber.id)) return check.step('The old link could no longer be signed.');
    check.step('The owner signed with the old link. The notification is lost.');
    const look = async () => ({
      status: (await subscriber.record()).agreements.find(({ id }) => id === subscriber.id)?.status,
      state: subscriber.agreement.state,
    });
    // An app may give an offer up by itself, as when it drops the unpaid plan.
    const allowed = offer === 'ended' ? ['ended'] : ['active', 'ended'];
    const isInLine = ({ status, state }: Awaited<ReturnType<typeof look>>): boolean =>
      status === state && allowed.includes(state);
    const seen = await eventually(look, isInLine, jobsAlone(subscriber));
    check.expect(isInLine(seen), {
      expected: `the agreement to be ${allowed.join(' or ')}, both in the app and at ${world.gateway.name}`,
      happened: `it is ${seen.status ?? 'not stored'} in the app, and ${seen.state} there`,
    });
  },
});

export const chargeSurvivesCrash = story({
  id: 'crash-after-charge',
  title:
    'If the app dies between sending a charge and hearing the answer, the jobs find the payment after a restart.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['crash'],
  exclusive: true,
  async tell(subscriber) {
    const { app, shop } = subscriber.world;
    await givenPaidUp(subscriber);
    const earlierCalls = callsSoFar(subscriber);
    const hold = subscriber.inject('charge', { kind: 'hold', at: 'reply' });
    await subscriber.waitForRenewal();
    await subscriber.awaitHit(hold, () =>
      waitAtMost(FIRST_CALL_WAIT_MS, shop.runJobs(), () => hold.hits > 0),
    );
    await app.kill();
    subscriber.heal();
    await app.start();
    subscriber.check.step('Killed the app while the answer was held, and started it again.');
    await expectNextPeriod(subscriber, 2, jobsAlone(subscriber));
    expectOneNumber(subscriber, earlierCalls);
  },
});

export const failedWriteLosesNothing = story({
  id: 'failed-write',
  title:
    'If the period cannot be stored, the payment is not half booked, and the period is added once storage works.',
  dimension: 'exception-handling',
  severity: 'critical',
  risks: ['consistent-database'],
  exclusive: true,
  async tell(subscriber) {
    const { check, account, world } = subscriber;
    await givenPaidUp(subscriber);
    const number = await subscriber.renewIntoPending();
    await expectPeriods(subscriber, 1);
    const mend = await world.shop.breakPeriods(account);
    try {
      check.step("Made writes to the account's periods fail.");
      subscriber.settleCharge('paid');
      await subscriber.deliver(world.gateway.paymentNotification(number));
      await world.jobs.run();
    } finally {
      await mend();
    }
    check.step('Mended the storage.');
    await expectNextPeriod(subscriber, 2, jobsAlone(subscriber));
  },
});
