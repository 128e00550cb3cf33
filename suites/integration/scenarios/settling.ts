// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Honest payments: they settle the right order, once, and stay settled.
import type { Scenario } from './scenario.js';
import {
  awaitRecord,
  expectFulfilledOnce,
  expectRecord,
  expectTruthfulClaims,
  expectUnpaid,
  isFulfilled,
  keptMinor,
} from './steps/books.js';
import { atOnce, overlap } from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import {
  dispatch,
  fulfilledOrder,
  letAppCatchUp,
  orderAtCashier,
  orderPaidSilently,
} from './steps/stories.js';

export const honestPaymentSettles: Scenario = {
  id: 'happy-path',
  title: 'A payment and its notification are acknowledged, and leave a paid order that staff can deliver.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await expectTruthfulClaims(purchase);
    if (purchase.world.shop.dispatch) await dispatch(purchase);
    await expectFulfilledOnce(purchase);
  },
};

export const onlyThePaidOrderSettles: Scenario = {
  id: 'only-the-paid-order',
  title: "Paying one order leaves the same customer's other orders, for the same amount, unpaid.",
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async check(check) {
    const earlier = await orderAtCashier(check, { label: 'an earlier order' });
    const { lines } = earlier.order.spec;
    const purchase = await orderAtCashier(check, { lines });
    const later = await orderAtCashier(check, { lines, label: 'a later order' });
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await purchase.world.jobs.run();
    await expectUnpaid(earlier);
    await expectUnpaid(later);
  },
};

export const awkwardNotificationIsAccepted: Scenario = {
  id: 'notify-any-text',
  title:
    'A genuine notification is accepted when it has unknown fields, or values with %, + and Chinese text.',
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'major',
  async check(check) {
    const purchase = await orderPaidSilently(check);
    await purchase.deliver(purchase.makeUp({ kind: 'awkward-text' }));
    await expectFulfilledOnce(purchase);
  },
};

export const voucherPaymentSettles: Scenario = {
  id: 'total-not-net',
  title: "A payment that is partly covered by the provider's voucher settles the order for its full total.",
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    purchase.pay({ discountMinor: purchase.share(5, 30) });
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

export const replayFulfilsOnce: Scenario = {
  id: 'notify-replay',
  risks: ['replay'],
  title:
    'A notification that is sent again is acknowledged, and hands nothing over again, even after dispatch.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const canDispatch = purchase.world.shop.dispatch !== undefined;
    await purchase.deliver();
    if (canDispatch) await dispatch(purchase);
    await purchase.deliver();
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
    if (!canDispatch) return;
    await expectRecord(purchase, {
      expected: 'to stay dispatched, and to be handed over once',
      holds: (record) =>
        record.isDispatched && record.handedOver === 1 && keptMinor(purchase) === purchase.dueMinor,
      isFinal: () => true,
    });
  },
};

export const finishedTradeFulfilsOnce: Scenario = {
  id: 'notify-finished',
  title: 'The notification that a trade is finished counts as payment, and never as a second one.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async check(check) {
    const known = await fulfilledOrder(check);
    const unheardOf = await orderAtCashier(check, { label: 'an order whose first notification is lost' });
    unheardOf.pay();
    for (const purchase of [unheardOf, known]) {
      purchase.world.gateway.finish(purchase.tradeId);
      await purchase.deliver(purchase.notification('finished'));
    }
    await letAppCatchUp(check);
    await expectFulfilledOnce(unheardOf);
    await expectFulfilledOnce(known);
  },
};

export const refreshSettlesOnce: Scenario = {
  id: 'refresh-settles-once',
  title: 'With no notification, refreshing a paid order settles it, and refreshing again changes nothing.',
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await purchase.world.jobs.undisturbed(async () => {
      purchase.pay();
      await purchase.refresh();
      await expectFulfilledOnce(purchase, () => purchase.refresh());
    });
    await purchase.refresh();
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};

export const simultaneousNotificationsFulfilOnce: Scenario = {
  id: 'race-notifications',
  risks: ['race'],
  title: 'Copies of a notification that arrive at the same moment fulfil the order once.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const copies = Array.from({ length: 6 }, () => () => purchase.send(purchase.notification()));
    await atOnce(purchase, () => purchase.pay(), copies);
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};

export const notificationRacingQueryFulfilsOnce: Scenario = {
  id: 'race-notify-and-query',
  risks: ['race'],
  title:
    'A notification that arrives while the app is waiting for a query about the same payment fulfils once.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const payAndRefresh = async (): Promise<void> => {
      purchase.pay();
      await purchase.refresh();
    };
    await overlap(purchase, { call: 'query', at: 'reply' }, payAndRefresh, () =>
      purchase.send(purchase.notification()),
    );
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};

export const staleNotificationChangesNothing: Scenario = {
  id: 'stale-notification',
  title: 'A notification from before the payment that arrives after it does not undo the payment.',
  layer: 'integration',
  dimension: 'exception-handling',
  severity: 'critical',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    await purchase.send(purchase.makeUp({ kind: 'waiting' }));
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};

export const staleQueryChangesNothing: Scenario = {
  id: 'stale-query',
  title: 'A slow answer from before the payment does not undo the payment.',
  layer: 'integration',
  dimension: 'exception-handling',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const payAndNotify = async (): Promise<void> => {
      purchase.pay();
      await purchase.deliver();
      await awaitRecord(purchase, isFulfilled);
    };
    await overlap(purchase, { call: 'query', at: 'reply' }, () => purchase.refresh(), payAndNotify);
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};
