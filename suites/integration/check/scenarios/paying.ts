// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isSuccess, NoEvidence } from 'paygym';
import { expectFulfilledOnce, expectRecord, keptMinor } from '../../scenarios/steps/books.js';
import { atOnce, crashAndRestart } from '../../scenarios/steps/faults.js';
import { Purchase } from '../../scenarios/steps/purchase.js';
import {
  expectIgnored,
  fulfilledOrder,
  letAppCatchUp,
  orderAtCashier,
  orderPaidSilently,
} from '../../scenarios/steps/stories.js';
import type { StripeScenario } from '../../scenarios/stripe/scenario.js';
import { ANY_APP, expectRemembered, followHandoff, scenario, tell } from './steps.js';

/** Above the least that Stripe charges, and wrong for any order whether it is read as cents or as a whole amount. */
const CLAIMED = 77;

function expectAskedFor(purchase: Purchase, askedMinor: number): void {
  purchase.check.expect(askedMinor === purchase.dueMinor, {
    expected: `the cashier to ask for ${purchase.format(purchase.dueMinor)}`,
    happened: `it asks for ${purchase.format(askedMinor)}`,
    loss: purchase.loss('goods given without payment', purchase.dueMinor - askedMinor),
  });
}

/** The customer pays whatever can be paid. Giving a second payment back is as good as preventing it. */
async function expectChargedOnce(purchase: Purchase): Promise<void> {
  const { check, world, dueMinor } = purchase;
  for (const id of purchase.openTradeIds) {
    if (!world.gateway.pay(id)) continue;
    check.step(`The customer paid trade ${id}.`);
    await tell(purchase, purchase.notification('payment', id));
  }
  await check.given('the order can be paid', () =>
    check.expect(purchase.money.paidMinor > 0, { expected: 'a trade to pay', happened: 'none was open' }),
  );
  await expectRecord(purchase, {
    expected: `to cost the customer ${purchase.format(dueMinor)}, once`,
    holds: () => keptMinor(purchase) <= dueMinor,
    loss: () => purchase.loss('customers charged twice', keptMinor(purchase) - dueMinor),
  });
}

export const amountComesFromServer = scenario(
  'amount-from-server',
  "The cashier asks for the order's own total, whatever amount the client sends along.",
  async (check) => {
    const purchase = await Purchase.place(check);
    followHandoff(purchase, await purchase.askToPay('owner', CLAIMED));
    if (purchase.tradeIds.length === 0)
      await check.given('a payment can be started', () => purchase.reachCashier());
    expectAskedFor(purchase, purchase.world.gateway.trade(purchase.tradeId)?.amountMinor ?? 0);
  },
);

export const pricesAreExact = scenario(
  'amounts-exact',
  'Prices such as 16.40 and 19.90, which floating point cannot hold, are charged and recognised to the cent.',
  async (check) => {
    for (const unitMinor of [1640, 1990]) {
      const purchase = await orderAtCashier(check, { lines: [{ unitMinor, quantity: 1 }] });
      expectAskedFor(purchase, purchase.world.gateway.trade(purchase.tradeId)?.amountMinor ?? 0);
      purchase.pay();
      await tell(purchase);
      await expectFulfilledOnce(purchase);
    }
  },
);

export const paidOrderIsNotChargedAgain = scenario(
  'start-refused-when-paid',
  'An order that is already paid cannot be paid again.',
  async (check) => {
    const purchase = await fulfilledOrder(check);
    followHandoff(purchase, await purchase.askToPay());
    await expectChargedOnce(purchase);
  },
);

export const secondClickChargesOnce = scenario(
  'one-payable-trade',
  'A customer who asks to pay twice, and pays on both pages, is charged once.',
  async (check) => {
    const purchase = await orderAtCashier(check);
    followHandoff(purchase, await purchase.askToPay());
    await expectChargedOnce(purchase);
  },
);

export const simultaneousClicksChargeOnce = scenario(
  'race-double-click',
  'Several requests to pay at the same moment lead to one charge.',
  async (check) => {
    const purchase = await Purchase.place(check);
    const replies = await Promise.all([1, 2, 3].map(() => purchase.askToPay()));
    for (const reply of replies.filter(isSuccess)) followHandoff(purchase, reply);
    await expectChargedOnce(purchase);
  },
);

export const returnAddressProvesNothing = scenario(
  'return-not-proof',
  'Opening the return address without having paid pays nothing.',
  async (check) => {
    const purchase = await orderAtCashier(check);
    const { app, gateway, shop } = purchase.world;
    const { origin, pathname, search } = new URL(gateway.returnUrl(purchase.tradeId) ?? '/', 'http://app');
    // Only its path is opened, on the app, wherever the address points.
    const reply = await purchase.ask('The customer opened the return address', () =>
      shop.request('GET', pathname + search, 'owner'),
    );
    await expectIgnored(check, purchase);
    if (reply.status === 404 && origin !== app.client.origin) {
      throw new NoEvidence(
        `The buyer returns to ${origin}, which is not this app. Make that address from $APP_BASE_URL.`,
      );
    }
  },
);

export const replayFulfilsOnce = scenario(
  'notify-replay',
  'A notification that is sent again hands nothing over again.',
  async (check) => {
    const purchase = await fulfilledOrder(check);
    await purchase.send(purchase.notification());
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
);

export const replayIsAcknowledged = scenario(
  'notify-replay-acknowledged',
  'A notification that is sent again is acknowledged, so that the provider stops sending it.',
  async (check) => (await fulfilledOrder(check)).deliver(),
);

export const simultaneousNotificationsFulfilOnce = scenario(
  'race-notifications',
  'Copies of a notification that arrive at the same moment fulfil the order once.',
  async (check) => {
    const purchase = await orderAtCashier(check);
    const copies = Array.from({ length: 4 }, () => () => purchase.send(purchase.notification()));
    const acknowledged = await atOnce(purchase, () => purchase.pay(), copies);
    if (!acknowledged.includes(true)) await tell(purchase);
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
);

export const finishedTradeFulfilsOnce = scenario(
  'notify-finished',
  'The notification that a paid trade is finished does not count as a second payment.',
  async (check) => {
    const purchase = await fulfilledOrder(check);
    purchase.world.gateway.finish(purchase.tradeId);
    await purchase.send(purchase.notification('finished'));
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
);

export const refreshFulfilsOnce = scenario(
  'refresh-settles-once',
  'Refreshing a paid order, before its notification and after it, hands it over once.',
  async (check) => {
    const purchase = await orderPaidSilently(check);
    await purchase.refresh();
    await tell(purchase);
    await purchase.refresh();
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
);

export const restartForgetsNothing = {
  ...scenario(
    'crash-forgets-nothing',
    'After a crash, a replayed notification is still a replay, and a payment made meanwhile is accepted.',
    async (check) => {
      const settled = await fulfilledOrder(check, { label: 'a first order' });
      const pending = await orderAtCashier(check, { label: 'a second order' });
      await crashAndRestart(check, () => pending.pay());
      await expectRemembered(pending);
      await settled.send(settled.notification());
      await tell(pending);
      await expectFulfilledOnce(pending);
      await expectFulfilledOnce(settled);
    },
  ),
  exclusive: true,
};

export const failedDebitPaysNothing: StripeScenario = {
  ...ANY_APP,
  id: 'delayed-payment-fails',
  title: 'A customer who finishes paying with a bank debit, which then fails, is left with nothing.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway } = await check.world();
    gateway.payByDelayedMethod(purchase.tradeId);
    check.step('The customer finished paying with a bank debit. No money has arrived yet.');
    await tell(purchase, gateway.notification(purchase.tradeId, 'pending'));
    gateway.settleDelayedPayment(purchase.tradeId, 'fails');
    check.step("The customer's bank refused the debit.");
    await tell(purchase, gateway.notification(purchase.tradeId, 'failed'));
    await expectIgnored(check, purchase);
  },
};
