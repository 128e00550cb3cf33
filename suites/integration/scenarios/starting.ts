// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Starting a payment: the right product, the right amount, and never two trades at once.
import { describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import type { Scenario } from './scenario.js';
import { expectFulfilledOnce } from './steps/books.js';
import { atOnce } from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import { expectIgnored, fulfilledOrder, letAppCatchUp, orderAtCashier } from './steps/stories.js';

function expectAmountDue(purchase: Purchase, askedMinor: number): void {
  purchase.check.expect(askedMinor === purchase.dueMinor, {
    expected: `the cashier to ask for ${purchase.format(purchase.dueMinor)}`,
    happened: `it asks for ${purchase.format(askedMinor)}`,
    loss: purchase.loss('goods given without payment', purchase.dueMinor - askedMinor),
  });
}

async function expectChargedExactly(purchase: Purchase): Promise<void> {
  expectAmountDue(purchase, (await purchase.reachCashier()).amountMinor);
  purchase.pay();
  await purchase.deliver();
  await expectFulfilledOnce(purchase);
}

function expectRefusedToStart(purchase: Purchase, reply: Reply): void {
  purchase.check.expect(isRefusal(reply), {
    expected: 'the app to refuse, with a 4xx status',
    happened: `it answered ${describeReply(reply)}`,
  });
}

function expectOnePayableTrade(purchase: Purchase): void {
  const open = purchase.openTradeIds;
  purchase.check.expect(open.length === 1, {
    expected: 'exactly one trade that the customer can pay',
    happened: `the open trades are: ${open.join(', ') || 'none'}`,
    loss: purchase.loss('customers charged twice', (open.length - 1) * purchase.dueMinor),
  });
}

/** `product` is as the gateway driver words it, or only its first word when any product code will do. */
export function usesProduct(product: string): Scenario {
  return {
    id: 'right-product',
    title: `The payment is a signed ${product} request that the gateway accepts.`,
    layer: 'integration',
    dimension: 'product-apis',
    severity: 'major',
    async check(check) {
      const trade = await (await Purchase.place(check)).reachCashier();
      check.expect(`${trade.product} `.startsWith(`${product} `), {
        expected: product,
        happened: `the trade is ${trade.product}`,
      });
    },
  };
}

export const amountComesFromServer: Scenario = {
  id: 'amount-from-server',
  title: "The cashier asks for the order's own total, whatever amount the client sends along.",
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'critical',
  async check(check) {
    const purchase = await Purchase.place(check);
    // The gateway itself would refuse any less, and the app might pass that refusal on.
    const reply = await purchase.askToPay('owner', purchase.world.gateway.minimumMinor ?? 1);
    // Refusing a request with unknown fields is as safe as ignoring them.
    const handoff = isRefusal(reply) ? await purchase.startPayment() : purchase.handoffIn(reply);
    expectAmountDue(purchase, purchase.openCashier(handoff).amountMinor);
  },
};

export const amountsAreExact: Scenario = {
  id: 'amounts-exact',
  title: 'Totals such as 0.10 + 0.20, 4.50 and 3 × 19.90 at 15% off are charged and recognised to the cent.',
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'major',
  async check(check) {
    const one = (unitMinor: number) => ({ unitMinor, quantity: 1 });
    const { minimumMinor = 1 } = (await check.world()).gateway;
    const baskets = [
      { lines: minimumMinor > 30 ? [one(110), one(220)] : [one(10), one(20)] },
      { lines: [one(450)] },
      { lines: [{ unitMinor: 1990, quantity: 3 }], percentOff: 15 },
      // None of these survives floating-point arithmetic between yuan and fen.
      { lines: [one(check.random.pick([1640, 1965, 1990]))] },
    ];
    for (const basket of baskets) await expectChargedExactly(await Purchase.place(check, basket));
  },
};

/** For an app whose orders have one price, with no sums or discounts. */
export const pricesAreExact: Scenario = {
  ...amountsAreExact,
  title: 'Prices such as 0.29, 4.50 and 19.90 are charged and recognised to the cent.',
  async check(check) {
    const { minimumMinor = 1 } = (await check.world()).gateway;
    for (const unitMinor of [minimumMinor > 29 ? 113 : 29, 450, check.random.pick([1640, 1965, 1990])]) {
      await expectChargedExactly(await Purchase.place(check, { lines: [{ unitMinor, quantity: 1 }] }));
    }
  },
};

export const anyProductNameWorks: Scenario = {
  id: 'any-product-name',
  title: 'An order for goods whose name has Chinese text, quotes, %, & and + can be paid.',
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'major',
  async check(check) {
    const name = `龙井 "No. ${check.random.integer(1, 99)}" 20% off + Mei's <gift> & 1/2 tin=100%25`;
    const purchase = await Purchase.place(check, { name, label: `an order for ${name}` });
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

export const startingIsNotPaying: Scenario = {
  id: 'start-leaves-unpaid',
  title: 'Starting a payment and reaching the cashier does not pay the order.',
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'critical',
  async check(check) {
    await expectIgnored(check, await orderAtCashier(check));
  },
};

export const paidOrderCannotBeStarted: Scenario = {
  id: 'start-refused-when-paid',
  title: 'An order that is already paid cannot be paid again.',
  layer: 'unit',
  dimension: 'transaction-creation',
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    expectRefusedToStart(purchase, await purchase.askToPay());
  },
};

export const cancelledOrderCannotBeStarted: Scenario = {
  id: 'start-refused-when-cancelled',
  title: 'A cancelled order cannot be paid.',
  layer: 'unit',
  dimension: 'transaction-creation',
  severity: 'major',
  async check(check) {
    await orderAtCashier(check, { label: 'an open order' });
    const purchase = await Purchase.place(check, { label: 'a second order' });
    await check.given('an order can be cancelled', async () => {
      const reply = await purchase.cancel();
      check.expect(isSuccess(reply), {
        expected: 'a 2xx status',
        happened: `the app answered ${describeReply(reply)}`,
      });
    });
    expectRefusedToStart(purchase, await purchase.askToPay());
  },
};

export const secondClickReusesTrade: Scenario = {
  id: 'one-payable-trade',
  title:
    'Asking to pay again, before or after reaching the cashier, never leaves two trades that can be paid.',
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'critical',
  async check(check) {
    const purchase = await Purchase.place(check);
    const first = await check.given('a payment can be started', () => purchase.startPayment());
    const second = await purchase.startPayment();
    purchase.tryCashier(first);
    purchase.tryCashier(second);
    expectOnePayableTrade(purchase);
    await purchase.reachCashier();
    expectOnePayableTrade(purchase);
  },
};

export const simultaneousClicksShareTrade: Scenario = {
  id: 'race-double-click',
  title: 'Several requests to pay at the same moment open one trade.',
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'critical',
  async check(check) {
    const openAll = (purchase: Purchase, replies: readonly Reply[]): void => {
      // An app may turn all but one of the clicks away.
      for (const reply of replies.filter(isSuccess)) purchase.tryCashier(purchase.handoffIn(reply));
    };
    const clicks = (purchase: Purchase) => Array.from({ length: 4 }, () => () => purchase.askToPay());

    const retried = await orderAtCashier(check, { label: 'an order whose first trade will lapse' });
    const fresh = await Purchase.place(check, { label: 'a new order' });
    openAll(fresh, await Promise.all(clicks(fresh).map((click) => click())));
    expectOnePayableTrade(fresh);

    // Here an app has reason to ask the gateway between looking for a trade and making one.
    const lapse = (): void => retried.world.gateway.expire(retried.tradeId);
    openAll(retried, await atOnce(retried, lapse, clicks(retried)));
    if (retried.tradeIds.length > 1) expectOnePayableTrade(retried);
  },
};

export const closedTradeCanBeRetried: Scenario = {
  id: 'retry-after-closed',
  title:
    'After a trade has lapsed the customer can pay under a new one, and late news of the old one does no harm.',
  layer: 'integration',
  dimension: 'exception-handling',
  severity: 'major',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { gateway, jobs } = purchase.world;
    const lapsedId = purchase.tradeId;
    await jobs.undisturbed(async () => {
      gateway.expire(lapsedId);
      check.step('The trade lapsed at the gateway, long before the order would.');
      // A till may turn a new code away until it has seen what became of the last.
      if (purchase.world.shop.takesPaymentCode) await purchase.refresh();
      // If the gateway is slow to say so, an app rightly offers the same trade, and the customer clicks again.
      for (let click = 0; click < 2; click++) {
        if (purchase.tryCashier(await purchase.startPayment())) return;
      }
      await purchase.reachCashier();
    });
    purchase.pay();
    await purchase.deliver();
    await purchase.deliver(purchase.notification('closed', lapsedId));
    await letAppCatchUp(check);
    await expectFulfilledOnce(purchase);
  },
};
