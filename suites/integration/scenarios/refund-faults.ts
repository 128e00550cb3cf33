// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Refunds whose answer is lost, false or negative.

import { isSuccess } from 'paygym';
import { type CallFault, UNKNOWN_RESULTS } from '../drivers/gateway.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import { expectRecord, expectRefunded } from './steps/books.js';
import { awaitHit, meetFault, whileFaulty, withJobsUnderFaults } from './steps/faults.js';
import type { Purchase } from './steps/purchase.js';
import { fulfilledOrder } from './steps/stories.js';

const REFUNDS = { layer: 'integration', dimension: 'refund-boundaries', severity: 'critical' } as const;

/** Once the gateway is well, the app may send the refund again or drop it, but its books must match the ledger. */
async function expectBooksMatchLedger(purchase: Purchase, atMostMinor: number): Promise<void> {
  await purchase.world.jobs.run();
  await expectRecord(purchase, {
    expected: 'to show as refunded exactly what really was',
    holds: ({ refundedMinor }) =>
      refundedMinor === purchase.money.refundedMinor && refundedMinor <= atMostMinor,
    loss: ({ refundedMinor }) =>
      purchase.loss('refunds booked but not paid', refundedMinor - purchase.money.refundedMinor),
  });
}

/** Each fault gets an order of its own, because an app may hold further refunds back while one is open. */
async function refundUnder(
  check: ScenarioCheck,
  makeFault: (amountMinor: number) => CallFault,
): Promise<void> {
  const purchase = await fulfilledOrder(check);
  const amountMinor = purchase.share(10, 45);
  await meetFault(purchase, 'refund', makeFault(amountMinor), () => purchase.refund(amountMinor));
  await expectBooksMatchLedger(purchase, amountMinor);
}

export const noFundChangeIsNotProof: Scenario = {
  ...REFUNDS,
  id: 'refund-no-fund-change',
  title: 'A refund call that works, but says that no money moved, is not booked as a refund.',
  check: (check) => refundUnder(check, () => ({ kind: 'no-fund-change' })),
};

export const falseRefundReplyIsNotProof: Scenario = {
  ...REFUNDS,
  id: 'refund-false-reply',
  title: 'An answer to a refund that is signed with another key, or is about another trade, is not booked.',
  async check(check) {
    for (const flaw of ['foreign-key', 'other-trade'] as const) {
      await refundUnder(check, (amountMinor) => ({ kind: 'false-success', flaw, amountMinor }));
    }
  },
};

export const mismatchedRefundReplyIsNotProof: Scenario = {
  ...REFUNDS,
  id: 'refund-response-mismatch',
  title: 'A signed answer to a refund that shows less refunded than was asked for is not booked.',
  check: (check) =>
    refundUnder(check, (amountMinor) => ({
      kind: 'false-success',
      flaw: 'other-amount',
      amountMinor: amountMinor - 1,
    })),
};

export const falseRefundQueryIsNotProof: Scenario = {
  ...REFUNDS,
  id: 'refund-false-query',
  title:
    'An answer to a refund query that is signed with another key, or is about another refund, is not booked.',
  exclusive: true,
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 45);
    const requestId = purchase.newRequestId();
    const refund = { kind: 'error', as: 'unavailable' } as const;
    await withJobsUnderFaults(purchase, { refund }, () => purchase.refund(amountMinor, requestId));
    for (const flaw of ['foreign-key', 'other-refund'] as const) {
      const faults = { refund, 'refund-query': { kind: 'false-success', flaw, amountMinor } } as const;
      await withJobsUnderFaults(purchase, faults, () => purchase.refund(amountMinor, requestId));
    }
    await expectBooksMatchLedger(purchase, amountMinor);
  },
};

export const lostRefundReplyIsRecovered: Scenario = {
  ...REFUNDS,
  id: 'refund-lost-reply',
  risks: ['lost-reply'],
  title: 'A refund that went through, though its answer was an error, is found by the jobs and booked once.',
  async check(check) {
    const refunds = [];
    for (const as of UNKNOWN_RESULTS) {
      const purchase = await fulfilledOrder(check, { label: `order ${refunds.length + 1}` });
      const amountMinor = purchase.share(10, 45);
      await meetFault(purchase, 'refund', { kind: 'lost-reply', as }, () => purchase.refund(amountMinor));
      refunds.push({ purchase, amountMinor });
    }
    check.step('Ran the scheduled jobs.');
    for (const { purchase, amountMinor } of refunds) await expectRefunded(purchase, amountMinor);
  },
};

export const retryAfterLostReplyRefundsOnce: Scenario = {
  ...REFUNDS,
  id: 'refund-retry-after-lost-reply',
  risks: ['lost-reply'],
  title: 'When staff retry a refund whose answer was lost, it keeps its request number and moves money once.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const { gateway } = purchase.world;
    const amountMinor = purchase.share(10, 45);
    const requestId = purchase.newRequestId();
    await whileFaulty(purchase, 'refund', { kind: 'lost-reply', as: 'http-error' }, async (injected) => {
      const queriesFail = gateway.inject(purchase.tradeId, 'refund-query', {
        kind: 'error',
        as: 'unavailable',
      });
      try {
        await purchase.refund(amountMinor, requestId);
        await awaitHit(purchase, 'refund', injected);
        injected.remove();
        check.step('Refund calls work again, but refund queries still fail.');
        await purchase.refund(amountMinor, requestId);
      } finally {
        queriesFail.remove();
      }
    });
    await purchase.world.jobs.run();
    await expectRefunded(purchase, amountMinor);
  },
};

export const refundThatNeverArrivedIsFinished: Scenario = {
  ...REFUNDS,
  id: 'refund-never-arrived',
  title:
    'A refund that the app accepted, but that never took effect, is not booked until the jobs have sent it again.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 45);
    const requestId = purchase.newRequestId();
    const fault = { kind: 'error', as: check.random.pick(UNKNOWN_RESULTS) } as const;
    const reply = await meetFault(purchase, 'refund', fault, () => purchase.refund(amountMinor, requestId));
    // Staff who were told that it is under way wait. Staff who saw an error try again.
    if (!isSuccess(reply)) await purchase.refund(amountMinor, requestId);
    await expectRefunded(purchase, amountMinor);
  },
};

export const declinedRefundFreesItsAmount: Scenario = {
  ...REFUNDS,
  id: 'refund-declined',
  title:
    'A refund that the gateway declines is not booked, and does not stop the order from being refunded later.',
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(55, 90);
    await meetFault(purchase, 'refund', { kind: 'declined' }, () => purchase.refund(amountMinor));
    await expectBooksMatchLedger(purchase, amountMinor);
    // An app may itself try a declined refund again. If it has, this request is rightly refused.
    await purchase.refund(amountMinor);
    await expectRefunded(purchase, amountMinor);
  },
};
