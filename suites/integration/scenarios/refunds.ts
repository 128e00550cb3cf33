// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Refunds with a gateway that works: their sums, their request numbers and their limits.
import { describeReply, isRefusal, type Reply } from 'paygym';
import type { Scenario } from './scenario.js';
import {
  expectRecord,
  expectRefunded,
  expectTruthfulClaims,
  expectUnpaid,
  keptMinor,
} from './steps/books.js';
import { overlap } from './steps/faults.js';
import type { Purchase } from './steps/purchase.js';
import { expectRefundsSent, refundHonestly } from './steps/refunding.js';
import { dispatch, fulfilledOrder, letAppCatchUp, orderAtCashier } from './steps/stories.js';

const REFUNDS = { layer: 'integration', dimension: 'refund-boundaries', severity: 'critical' } as const;

function expectRefusal(purchase: Purchase, reply: Reply): void {
  purchase.check.expect(isRefusal(reply), {
    expected: 'the app to refuse the refund, with a 4xx status',
    happened: `it answered ${describeReply(reply)}`,
  });
}

export const partialRefund: Scenario = {
  ...REFUNDS,
  id: 'refund-part',
  title: 'A refund of part of an order moves and books just that amount, and the order still ships.',
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 90);
    await purchase.refund(amountMinor);
    await expectRefunded(purchase, amountMinor);
    await expectTruthfulClaims(purchase);
  },
};

export const fullRefund: Scenario = {
  ...REFUNDS,
  id: 'refund-all',
  title: 'Refunds that add up to the whole payment end the order, and withdraw goods that have not left.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const firstMinor = purchase.share(10, 45);
    await refundHonestly(purchase, firstMinor);
    await purchase.refund(purchase.dueMinor - firstMinor);
    await expectRefunded(purchase, purchase.dueMinor);
  },
};

export const refundAfterDispatch: Scenario = {
  ...REFUNDS,
  id: 'refund-after-dispatch',
  title:
    'An order whose goods have left can be refunded in part and in full, and the records still say that they left.',
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    await check.given('an order can be dispatched', () => dispatch(purchase));
    const firstMinor = purchase.share(10, 45);
    await purchase.refund(firstMinor);
    await expectRecord(purchase, {
      expected: `to stay dispatched, with ${purchase.format(firstMinor)} refunded`,
      holds: (record) => record.isDispatched && record.refundedMinor === firstMinor,
    });
    await purchase.refund(purchase.dueMinor - firstMinor);
    await expectRecord(purchase, {
      expected: 'to be refunded in full, with its goods still on record as handed over',
      holds: (record) => record.state === 'refunded' && keptMinor(purchase) === 0 && record.handedOver === 1,
      loss: () => purchase.loss('refunds booked but not paid', keptMinor(purchase)),
    });
  },
};

export const equalRefundsAddUp: Scenario = {
  ...REFUNDS,
  id: 'refund-twice-same-amount',
  title: 'Two separate refunds of the same amount both move money, and both are booked.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 40);
    await refundHonestly(purchase, amountMinor);
    await purchase.refund(amountMinor);
    await expectRefunded(purchase, 2 * amountMinor);
  },
};

export const repeatedRequestRefundsOnce: Scenario = {
  ...REFUNDS,
  id: 'refund-retry',
  title: 'A refund request that is sent again, during the first try or after it, moves money once.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 30);
    const requestId = purchase.newRequestId();
    const ask = (): Promise<Reply> => purchase.refund(amountMinor, requestId);
    await overlap(purchase, { call: 'refund', at: 'reply' }, ask, ask);
    await ask();
    await purchase.world.jobs.run();
    await expectRefunded(purchase, amountMinor);
  },
};

export const reusedRequestIdIsRefused: Scenario = {
  ...REFUNDS,
  id: 'refund-id-reused',
  title: "A request that reuses an earlier refund's id with another amount is refused, and changes nothing.",
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 30);
    const requestId = purchase.newRequestId();
    await refundHonestly(purchase, amountMinor, requestId);
    const reply = await purchase.refund(amountMinor + purchase.share(5, 20), requestId);
    await purchase.world.jobs.run();
    await expectRefunded(purchase, amountMinor);
    expectRefusal(purchase, reply);
  },
};

export const nonsenseAmountsAreRefused: Scenario = {
  ...REFUNDS,
  id: 'refund-bad-amounts',
  title: 'Zero, negative, empty and non-numeric amounts, and fractions of a cent, never reach the gateway.',
  layer: 'unit',
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    for (const amount of ['0.00', '-1.00', '', 'ten', '1.005', '1.00 or so']) {
      expectRefusal(purchase, await purchase.refund(amount));
    }
    const amountMinor = purchase.share(10, 30);
    await refundHonestly(purchase, amountMinor);
    expectRefundsSent(purchase, 1);
  },
};

export const unpaidOrderCannotBeRefunded: Scenario = {
  ...REFUNDS,
  id: 'refund-unpaid',
  title: 'An order that is not paid cannot be refunded, and the gateway is not asked.',
  layer: 'unit',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const reply = await purchase.refund(purchase.share(10, 90));
    const paid = await fulfilledOrder(check, { label: 'a paid order' });
    await refundHonestly(paid, paid.share(10, 90));
    await expectUnpaid(purchase);
    expectRefusal(purchase, reply);
    expectRefundsSent(purchase, 0);
  },
};

export const overRefundIsRefused: Scenario = {
  ...REFUNDS,
  id: 'refund-over-amount',
  risks: ['over-refund-or-capture'],
  title: 'A refund of more than is left, if only by a cent, is refused before the gateway is asked.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const tooMuch = await purchase.refund(purchase.dueMinor + 1);
    const firstMinor = purchase.share(55, 80);
    await refundHonestly(purchase, firstMinor);
    const tooMuchTogether = await purchase.refund(purchase.dueMinor - firstMinor + 1);
    await purchase.world.jobs.run();
    await expectRefunded(purchase, firstMinor);
    expectRefusal(purchase, tooMuch);
    expectRefusal(purchase, tooMuchTogether);
    expectRefundsSent(purchase, 1);
  },
};

export const simultaneousRefundsStayWithinPayment: Scenario = {
  ...REFUNDS,
  id: 'race-refunds',
  risks: ['race', 'over-refund-or-capture'],
  title: 'While one refund is under way, a second that would exceed the payment is not sent.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(55, 80);
    const ask = (): Promise<Reply> => purchase.refund(amountMinor);
    await overlap(purchase, { call: 'refund', at: 'request' }, ask, ask);
    await purchase.world.jobs.run();
    await expectRefunded(purchase, amountMinor);
    expectRefundsSent(purchase, 1);
  },
};

export const refundNotificationIsNotPayment: Scenario = {
  ...REFUNDS,
  id: 'refund-notification',
  title:
    'The notification of a partial refund is acknowledged, and is taken for neither a payment nor another refund.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const amountMinor = purchase.share(10, 45);
    await refundHonestly(purchase, amountMinor);
    await purchase.deliver(purchase.notification('refund'));
    await letAppCatchUp(check);
    await expectRefunded(purchase, amountMinor);
  },
};

export const refundedOrderStaysRefunded: Scenario = {
  ...REFUNDS,
  id: 'refunded-for-good',
  title: 'A fully refunded order is not reopened or cancelled by a late notification or by a refresh.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    await refundHonestly(purchase, purchase.dueMinor);
    await purchase.send(purchase.notification('refund'));
    await purchase.refresh();
    await purchase.send(purchase.notification('payment'));
    await letAppCatchUp(check);
    await expectRefunded(purchase, purchase.dueMinor);
  },
};
