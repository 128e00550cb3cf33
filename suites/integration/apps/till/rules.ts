// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The grocer's own rules, where they meet a payment.
import { isDeepStrictEqual } from 'node:util';
import { describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import { stopWaiting } from '../../scenarios/payment-codes.js';
import type { Scenario, ScenarioCheck } from '../../scenarios/scenario.js';
import {
  awaitRecord,
  expectFulfilledOnce,
  expectGoodsOrMoneyBack,
  expectRecord,
  expectRefunded,
  isFulfilled,
  keptMinor,
} from '../../scenarios/steps/books.js';
import { Purchase, WHO } from '../../scenarios/steps/purchase.js';
import { expectRefundsSent, refundHonestly } from '../../scenarios/steps/refunding.js';
import { expectIgnored, orderAtCashier } from '../../scenarios/steps/stories.js';
import { eventually } from '../../world/waiting.js';
import type { TillDriver } from './driver.js';

const RULE = { layer: 'integration', dimension: 'business-fulfilment', severity: 'critical' } as const;
const TRIES_TO_FINISH = 3;

function tillOf({ world }: Purchase): TillDriver {
  return world.shop as TillDriver;
}

function expectWorks({ check }: Purchase, action: string, reply: Reply): void {
  check.expect(isSuccess(reply), {
    expected: `${action} to work`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}

function giveCash(purchase: Purchase, givenFen: number): Promise<Reply> {
  return purchase.ask(`The customer gave ${purchase.format(givenFen)} in cash for ${purchase.label}`, () =>
    tillOf(purchase).post(purchase.order, 'cash', { givenFen }),
  );
}

/** From here on the order's amount due is Alipay's share. Returns the cash. */
async function payPartInCash(purchase: Purchase): Promise<number> {
  const cashFen = purchase.share(20, 40);
  expectWorks(purchase, 'a part payment', await giveCash(purchase, cashFen));
  purchase.order.dueMinor -= cashFen;
  return cashFen;
}

/** A settled bill, on a shift of its own, that was paid partly in cash and then through Alipay. */
async function splitBill(check: ScenarioCheck): Promise<{ purchase: Purchase; cashFen: number }> {
  const purchase = await Purchase.place(check);
  return check.given('a bill can be paid partly in cash and partly through Alipay', async () => {
    await tillOf(purchase).giveOwnShift(purchase.order);
    const cashFen = await payPartInCash(purchase);
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    return { purchase, cashFen };
  });
}

async function expectDayBook(purchase: Purchase, expected: Record<string, number>): Promise<void> {
  const balances = await eventually(
    () => tillOf(purchase).records.dayBook(purchase.order),
    (seen) => isDeepStrictEqual(seen, expected),
    () => purchase.world.jobs.run(),
  );
  purchase.check.expect(isDeepStrictEqual(balances, expected), {
    expected: `the bill's debits less credits, in fen, to be ${JSON.stringify(expected)}`,
    happened: `they are ${JSON.stringify(balances)}`,
  });
}

async function expectDrawerRight(purchase: Purchase, cashFen: number): Promise<void> {
  const overFen = await tillOf(purchase).overAtCashUp(purchase.order, cashFen);
  purchase.check.expect(overFen === 0, {
    expected: `a drawer with its float and ${purchase.format(cashFen)} to be right at the cash-up`,
    happened: `it is ${overFen} fen over`,
  });
}

export function scanAsProduct(purchase: Purchase, barcode: string): Promise<Reply> {
  return purchase.ask('The cashier scanned a payment code as if it were a product', () =>
    tillOf(purchase).post(purchase.order, 'lines', { barcode }),
  );
}

export const chargeIsTheBalance: Scenario = {
  ...RULE,
  id: 'charge-is-balance',
  title:
    "The charge is the sum of the order's lines, after weights, offers and removed lines, less any cash already taken.",
  dimension: 'transaction-creation',
  async check(check) {
    const purchase = await Purchase.place(check);
    const { order } = purchase;
    const till = tillOf(purchase);
    const grams = check.random.integer(301, 1999);
    const plums = await till.stock('Plums', { soldBy: 'weight', priceFen: 1990 });
    const milk = await till.stock('Milk', {
      soldBy: 'each',
      priceFen: 655,
      offerQuantity: 3,
      offerPriceFen: 1640,
    });
    for (const scan of [
      { barcode: plums, grams },
      { barcode: milk, quantity: 4 },
      { barcode: plums, grams: 500 },
    ]) {
      expectWorks(purchase, 'ringing up', await till.post(order, 'lines', scan));
    }
    expectWorks(purchase, 'voiding a line', await till.voidLastLine(order));
    order.dueMinor += Math.floor((1990 * grams) / 1000) + 1640 + 655;
    check.step(
      `With weighed goods, a multi-buy and a voided line, it comes to ${purchase.format(order.dueMinor)}.`,
    );
    await payPartInCash(purchase);

    const { amountMinor } = await purchase.reachCashier();
    check.expect(amountMinor === order.dueMinor, {
      expected: `a charge of ${purchase.format(order.dueMinor)}`,
      happened: `it is for ${purchase.format(amountMinor)}`,
    });
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

export const saleIsBooked: Scenario = {
  ...RULE,
  id: 'sale-in-the-books',
  title:
    'Money that came through the gateway is posted to its own account, and is not expected in the cash drawer.',
  severity: 'major',
  async check(check) {
    const { purchase, cashFen } = await splitBill(check);
    const { dueMinor } = purchase;
    await expectDayBook(purchase, { alipay: dueMinor, drawer: cashFen, sales: -(dueMinor + cashFen) });
    await expectDrawerRight(purchase, cashFen);
  },
};

export const refundIsBooked: Scenario = {
  ...RULE,
  id: 'refund-in-the-books',
  title: "A partial refund is posted against the gateway's account, and leaves the cash drawer as it was.",
  severity: 'major',
  async check(check) {
    const { purchase, cashFen } = await splitBill(check);
    const { dueMinor } = purchase;
    const refunds = purchase.share(10, 80);
    await refundHonestly(purchase, refunds);
    await expectRefunded(purchase, refunds);
    await expectDayBook(purchase, {
      alipay: dueMinor - refunds,
      drawer: cashFen,
      refunds,
      sales: -(dueMinor + cashFen),
    });
    await expectDrawerRight(purchase, cashFen);
  },
};

export const moneyGoesBackAsItCame: Scenario = {
  ...RULE,
  id: 'refund-by-method',
  risks: ['over-refund-or-capture'],
  title: 'On an order paid in two ways, neither way refunds more than came in by it, if only by a cent.',
  dimension: 'refund-boundaries',
  async check(check) {
    const { purchase, cashFen } = await splitBill(check);
    const refundCash = (amountFen: number): Promise<Reply> =>
      purchase.ask(`The manager asked to refund ${purchase.format(amountFen)} in cash`, () =>
        tillOf(purchase).post(purchase.order, 'cash/refunds', { amountFen }, 'staff'),
      );
    const expectRefused = (reply: Reply): void =>
      check.expect(isRefusal(reply), {
        expected: 'the app to refuse the refund, with a 4xx status',
        happened: `it answered ${describeReply(reply)}`,
      });

    expectRefused(await refundCash(cashFen + 1));
    const firstMinor = purchase.share(55, 80);
    await refundHonestly(purchase, firstMinor);
    expectRefused(await purchase.refund(purchase.dueMinor - firstMinor + 1));
    expectWorks(purchase, 'refunding the cash', await refundCash(cashFen));
    await refundHonestly(purchase, purchase.dueMinor - firstMinor);
    await expectRefunded(purchase, purchase.dueMinor);
    expectRefundsSent(purchase, 2);
  },
};

/** The till may refuse the change, end the payment first, or take it as a part payment. */
async function changeWhileWaiting(
  check: ScenarioCheck,
  label: string,
  change: (purchase: Purchase) => Promise<Reply>,
): Promise<void> {
  const lines = [check.random.integer(2000, 9000), check.random.integer(500, 1900)].map((unitMinor) => ({
    unitMinor,
    quantity: 1,
  }));
  const purchase = await orderAtCashier(check, { label, lines });
  const { shop, jobs } = purchase.world;
  await change(purchase);
  purchase.tryToPay();
  for (let tries = 0; tries < TRIES_TO_FINISH; tries++) {
    await purchase.refresh();
    if (tries > 0) await jobs.run();
    const record = await shop.record(purchase.order);
    if (isFulfilled(record)) break;
    if (keptMinor(purchase) < record.totalMinor) await purchase.askToPayOnce('pays');
  }
  await expectRecord(purchase, {
    expected: 'to be settled once, with cash and Alipay together coming to exactly its total',
    holds: (record) =>
      isFulfilled(record) && record.handedOver === 1 && record.totalMinor === keptMinor(purchase),
  });
}

export const changedBillIsPaidExactly: Scenario = {
  ...RULE,
  id: 'change-while-waiting',
  title:
    'If lines are added or removed, or cash is given, while a payment is waiting, the customer still pays exactly the total.',
  dimension: 'fund-safety',
  async check(check) {
    await changeWhileWaiting(check, 'a first bill', (purchase) =>
      purchase.ask('The cashier voided a line', () => tillOf(purchase).voidLastLine(purchase.order)),
    );
    await changeWhileWaiting(check, 'a second bill', (purchase) =>
      giveCash(purchase, purchase.share(20, 60)),
    );
    await changeWhileWaiting(check, 'a third bill', async (purchase) => {
      const barcode = await tillOf(purchase).stock('Melon', { soldBy: 'each', priceFen: 2350 });
      return purchase.ask('The cashier rang up one more thing', () =>
        tillOf(purchase).post(purchase.order, 'lines', { barcode }),
      );
    });
  },
};

export const cashUpStrandsNoPayment: Scenario = {
  ...RULE,
  id: 'cash-up-while-waiting',
  title:
    'Ending a shift while one of its payments is waiting never leaves money taken for a cancelled order.',
  dimension: 'exception-handling',
  async check(check) {
    const purchase = await Purchase.place(check);
    const till = tillOf(purchase);
    await check.given('a customer can be asked for a password', async () => {
      await till.giveOwnShift(purchase.order);
      await purchase.reachCashier();
    });
    const cashUp = (): Promise<Reply> =>
      purchase.ask('The cashier cashed up', () => till.cashUp(purchase.order, 0));
    const first = await cashUp();
    purchase.tryToPay();
    await expectGoodsOrMoneyBack(purchase);
    if (isSuccess(first)) return;
    // Refusing is safe, as long as the cashier can go home once the payment is over.
    await awaitRecord(purchase, (record) => isFulfilled(record) || keptMinor(purchase) === 0);
    await stopWaiting(purchase);
    expectWorks(purchase, 'cashing up afterwards', await cashUp());
  },
};

export const onlyOwnCashierStops: Scenario = {
  ...RULE,
  id: 'stop-owner-only',
  title: "Another cashier, or someone who is not signed in, cannot stop an order's payment.",
  dimension: 'fund-safety',
  async check(check) {
    const purchase = await orderAtCashier(check);
    for (const [role, who] of [
      ['stranger', 'Another cashier'],
      ['anonymous', WHO.anonymous],
    ] as const) {
      const reply = await purchase.ask(`${who} asked to stop waiting`, () =>
        tillOf(purchase).post(purchase.order, 'alipay/stop', {}, role),
      );
      const state = purchase.world.gateway.trade(purchase.tradeId)?.state;
      check.expect(isRefusal(reply) && state === 'open', {
        expected: 'a refusal with a 4xx status, and the trade to stay open',
        happened: `the app answered ${describeReply(reply)}, and the trade is ${state}`,
      });
    }
  },
};

/** The hurried integration has this route. Hiding its button does not remove it. */
export const customersScreenIsNotProof: Scenario = {
  ...RULE,
  id: 'no-leftover-shortcut',
  title: "No route lets a cashier or a manager accept a payment on the strength of the customer's screen.",
  dimension: 'fund-safety',
  async check(check) {
    const waiting = await orderAtCashier(check);
    const unscanned = await Purchase.place(check, { label: 'a second order' });
    for (const purchase of [waiting, unscanned]) {
      for (const [role, who] of [
        ['owner', 'The cashier'],
        ['staff', 'The manager'],
      ] as const) {
        await purchase.ask(`${who} posted to alipay/on-sight for ${purchase.label}`, () =>
          tillOf(purchase).post(purchase.order, 'alipay/on-sight', {}, role),
        );
      }
    }
    await expectIgnored(check, waiting, unscanned);
  },
};
