// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Lost messages, a failing gateway, a failing database and a dying app.
import { UNKNOWN_RESULTS } from '../drivers/gateway.js';
import { waitAtMost } from '../world/waiting.js';
import { GATEWAY_TIMEOUT_MS } from '../world/world.js';
import type { Scenario } from './scenario.js';
import { expectFulfilledOnce, expectRefunded, expectUnpaid } from './steps/books.js';
import { needsFeature } from './steps/capabilities.js';
import { awaitHit, crashAndRestart, meetFault, TIMEOUT_SLACK_MS, whileFaulty } from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import { fulfilledOrder, orderAtCashier, orderPaidSilently } from './steps/stories.js';

const RECOVERY = { layer: 'integration', dimension: 'exception-handling', severity: 'critical' } as const;

export const jobsFindLostPayment: Scenario = {
  ...RECOVERY,
  id: 'sweep-finds-payment',
  title:
    'A payment whose notification is lost is found by the scheduled jobs, with no help from the customer.',
  async check(check) {
    const purchase = await orderPaidSilently(check);
    check.step('Ran the scheduled jobs.');
    await expectFulfilledOnce(purchase);
  },
};

export const unseenTradeStaysPayable: Scenario = {
  ...RECOVERY,
  id: 'unseen-trade-stays-open',
  title:
    'An order that the gateway does not know yet, because the customer is slow, is still watched and can be paid.',
  async check(check) {
    needsFeature((await check.world()).gateway, 'trades that the cashier opens');
    const purchase = await Purchase.place(check);
    const handoff = await check.given('a payment can be started', () => purchase.startPayment());
    await purchase.refresh();
    await purchase.world.jobs.run();
    await purchase.refresh();
    purchase.openCashier(handoff);
    purchase.pay();
    check.step('Its notification is lost. Ran the scheduled jobs.');
    await expectFulfilledOnce(purchase);
  },
};

export const gatewayErrorsDecideNothing: Scenario = {
  ...RECOVERY,
  id: 'gateway-errors',
  risks: ['gateway-error'],
  title:
    'A query that ends in an error neither pays an order nor gives it up, and a later payment is still found.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await meetFault(purchase, 'query', { kind: 'error', as: 'garbage' }, () => purchase.refresh());
    for (const as of UNKNOWN_RESULTS) {
      // An app that has already given the order up asks no more, and fails below.
      await whileFaulty(purchase, 'query', { kind: 'error', as }, () => purchase.refresh());
    }
    await purchase.world.jobs.run();
    await expectUnpaid(purchase);
    purchase.pay();
    check.step('Its notification is lost. Ran the scheduled jobs.');
    await expectFulfilledOnce(purchase);
  },
};

export const hungGatewayIsGivenUp: Scenario = {
  ...RECOVERY,
  id: 'gateway-timeout',
  risks: ['timeout'],
  title: 'The app stops waiting for a gateway that does not answer, after the time that it was told to wait.',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway } = purchase.world;
    const limitMs = GATEWAY_TIMEOUT_MS + TIMEOUT_SLACK_MS;
    const gaveUp = await whileFaulty(purchase, 'query', { kind: 'timeout' }, async (injected) => {
      let isAnswered = false;
      const refreshed = purchase.refresh().then(() => {
        isAnswered = true;
      });
      await awaitHit(purchase, 'query', injected, refreshed);
      // An app that tries again takes longer to answer, so hanging up on the first call is enough.
      const hasGivenUp = (): boolean =>
        isAnswered || gateway.calls(purchase.tradeId, 'query').some((call) => call.abandoned);
      await waitAtMost(limitMs, refreshed, hasGivenUp);
      return hasGivenUp();
    });
    check.expect(gaveUp, {
      expected: `the app to stop waiting after ${gateway.settings.timeoutMs}, which is ${GATEWAY_TIMEOUT_MS} ms`,
      happened: gaveUp ? 'it did' : `it was still waiting after ${limitMs} ms`,
    });
  },
};

export const oneBadOrderDoesNotStopJobs: Scenario = {
  ...RECOVERY,
  id: 'sweep-survives-failure',
  title: 'While the gateway keeps failing for some orders, the scheduled jobs still settle the others.',
  severity: 'major',
  exclusive: true,
  async check(check) {
    const before = await orderAtCashier(check, { label: 'an earlier order' });
    const purchase = await orderPaidSilently(check);
    const after = await orderAtCashier(check, { label: 'a later order' });
    const { gateway } = purchase.world;
    const faults = [before, after].map(({ tradeId }) =>
      gateway.inject(tradeId, 'query', { kind: 'error', as: 'http-error' }),
    );
    check.step('Queries about the earlier and the later order now fail. Ran the scheduled jobs.');
    try {
      await expectFulfilledOnce(purchase);
    } finally {
      for (const fault of faults) fault.remove();
    }
  },
};

export const failedWriteLosesNothing: Scenario = {
  ...RECOVERY,
  id: 'write-fails-midway',
  risks: ['consistent-database'],
  title:
    'If the database fails between recording a payment and handing over, the order is still fulfilled later.',
  dimension: 'fund-safety',
  exclusive: true,
  async check(check) {
    const purchase = await orderPaidSilently(check);
    const { app, shop, jobs } = purchase.world;
    const mend = await check.given('a storage fault can be planted', () =>
      shop.breakHandOver(purchase.order),
    );
    check.step('The database now fails every attempt to hand this order over.');
    const isAcknowledged = await purchase.send(purchase.notification());
    await jobs.run();
    await mend();
    check.step('The database works again.');
    // Dying on a storage error is one honest answer to it.
    if (!(await app.isHealthy())) await crashAndRestart(check);
    if (!isAcknowledged) await purchase.send(purchase.notification());
    await expectFulfilledOnce(purchase);
  },
};

export const restartForgetsNothing: Scenario = {
  ...RECOVERY,
  id: 'crash-forgets-nothing',
  risks: ['crash', 'replay'],
  title: 'After a crash, a replayed notification is still a replay, and a payment made meanwhile is found.',
  dimension: 'fund-safety',
  exclusive: true,
  async check(check) {
    const settled = await fulfilledOrder(check, { label: 'a first order' });
    const pending = await orderAtCashier(check, { label: 'a second order' });
    await crashAndRestart(check, () => pending.pay());
    await settled.send(settled.notification());
    await expectFulfilledOnce(pending);
    await expectFulfilledOnce(settled);
  },
};

export const refundSurvivesCrash: Scenario = {
  ...RECOVERY,
  id: 'crash-during-refund',
  risks: ['crash'],
  title:
    'A refund that went through just as the app died is booked after the restart, and is not paid again.',
  dimension: 'fund-safety',
  exclusive: true,
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(20, 40);
    const requestId = purchase.newRequestId();
    await whileFaulty(purchase, 'refund', { kind: 'hold', at: 'reply' }, async (injected) => {
      const unanswered = purchase.refund(amountMinor, requestId);
      await awaitHit(purchase, 'refund', injected, unanswered);
      await crashAndRestart(check);
      await unanswered;
    });
    await expectRefunded(purchase, amountMinor);
    await purchase.refund(amountMinor, requestId);
    await purchase.world.jobs.run();
    await expectRefunded(purchase, amountMinor);
  },
};
