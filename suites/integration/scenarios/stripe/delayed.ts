// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Methods such as bank debits, with which Checkout is complete days before the money arrives, if it ever does.
import { isSuccess } from 'paygym';
import type { Notification } from '../../drivers/gateway.js';
import { expectFulfilledOnce, expectUnpaid } from '../steps/books.js';
import type { Purchase } from '../steps/purchase.js';
import { expectIgnored, letAppCatchUp, orderAtCashier } from '../steps/stories.js';
import { sendBeforeAnyJob } from './events.js';
import type { StripeCheck, StripeScenario } from './scenario.js';

const DELAYED = { layer: 'integration', dimension: 'payment-confirmation', severity: 'critical' } as const;
/** Well past the life of an order, and short of the time that a bank takes. */
const WAIT_FOR_BANK_MS = 3 * 60 * 60_000;

interface Debit {
  purchase: Purchase;
  tradeId: string;
  news(topic: 'pending' | 'payment' | 'failed'): Notification;
  end(outcome: 'succeeds' | 'fails'): void;
}

/** An order whose customer has finished Checkout with a bank debit. The app is told nothing. */
async function orderPaidByDebit(check: StripeCheck): Promise<Debit> {
  const purchase = await orderAtCashier(check);
  const { gateway } = await check.world();
  const { tradeId } = purchase;
  const isTaken = gateway.payByDelayedMethod(tradeId);
  check.expect(isTaken, {
    expected: 'the customer to be able to finish Checkout with a bank debit',
    happened: isTaken ? 'they did' : 'the session did not allow it',
  });
  check.step('The customer finished Checkout with a bank debit. No money has arrived yet.');
  return {
    purchase,
    tradeId,
    news: (topic) => gateway.notification(tradeId, topic),
    end(outcome) {
      gateway.settleDelayedPayment(tradeId, outcome);
      check.step(
        outcome === 'succeeds' ? "The customer's bank paid." : "The customer's bank refused the debit.",
      );
    },
  };
}

export const completedIsNotPaid: StripeScenario = {
  ...DELAYED,
  id: 'delayed-payment-succeeds',
  title: 'A Checkout Session that completes unpaid grants nothing until its delayed payment succeeds.',
  async check(check) {
    const { purchase, news, end } = await orderPaidByDebit(check);
    await purchase.deliver(news('pending'));
    await expectIgnored(check, purchase);
    end('succeeds');
    await purchase.deliver(news('payment'));
    await expectFulfilledOnce(purchase);
  },
};

export const failedDebitPaysNothing: StripeScenario = {
  ...DELAYED,
  id: 'delayed-payment-fails',
  title: 'The news that a delayed payment has failed is acknowledged, and pays nothing.',
  async check(check) {
    const { purchase, news, end } = await orderPaidByDebit(check);
    await purchase.deliver(news('pending'));
    end('fails');
    await purchase.deliver(news('failed'));
    await expectIgnored(check, purchase);
  },
};

export const debitHoldsOrderUntilItFails: StripeScenario = {
  ...failedDebitPaysNothing,
  title:
    'An order cannot be paid again while a delayed payment is on its way, and can be once that has failed.',
  dimension: 'exception-handling',
  async check(check) {
    const { purchase, tradeId, news, end } = await orderPaidByDebit(check);
    await purchase.deliver(news('pending'));
    const reply = await purchase.askToPay();
    if (isSuccess(reply)) purchase.tryCashier(purchase.handoffIn(reply));
    const others = purchase.openTradeIds.filter((id) => id !== tradeId);
    check.expect(others.length === 0, {
      expected: 'no second Checkout Session while the debit may still bring in money',
      happened: `the customer could also pay ${others.join(', ') || 'none'}`,
      loss: purchase.loss('customers charged twice', purchase.dueMinor),
    });

    end('fails');
    await purchase.deliver(news('failed'));
    await expectIgnored(check, purchase);
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

export const eventsInReverseFulfilOnce: StripeScenario = {
  ...DELAYED,
  id: 'events-out-of-order',
  title: "A delayed payment's events, arriving newest first, leave the order paid and fulfilled once.",
  dimension: 'business-fulfilment',
  async check(check) {
    const { purchase, tradeId, end } = await orderPaidByDebit(check);
    const { gateway } = await check.world();
    await sendBeforeAnyJob(purchase, () => {
      end('succeeds');
      return gateway.events(tradeId).toReversed();
    });
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};

export const debitOutlivesOrder: StripeScenario = {
  ...DELAYED,
  id: 'delayed-payment-outlives-order',
  title:
    'An order waits past its time for a delayed payment, and the jobs find the money if its event is lost.',
  dimension: 'exception-handling',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const { purchase, news, end } = await orderPaidByDebit(check);
    await purchase.deliver(news('pending'));
    await purchase.world.advanceClock(WAIT_FOR_BANK_MS);
    await purchase.world.jobs.run();
    check.step('Three hours pass. Ran the scheduled jobs.');
    await expectUnpaid(purchase);
    const { state } = await purchase.world.shop.record(purchase.order);
    check.expect(state === 'unpaid', {
      expected: 'the order to wait for its money',
      happened: `it is ${state}`,
    });
    end('succeeds');
    check.step('That event is lost. Ran the scheduled jobs.');
    await expectFulfilledOnce(purchase);
  },
};
