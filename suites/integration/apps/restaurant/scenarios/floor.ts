// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the restaurant's tables and menu do to a payment.

import { describeReply, isSuccess } from 'paygym';
import type { Scenario, ScenarioCheck } from '../../../scenarios/scenario.js';
import {
  awaitRecord,
  describeBooks,
  expectFulfilledOnce,
  expectGoodsOrMoneyBack,
  expectRecord,
  keptMinor,
} from '../../../scenarios/steps/books.js';
import { Purchase } from '../../../scenarios/steps/purchase.js';
import { letAppCatchUp, orderAtCashier } from '../../../scenarios/steps/stories.js';
import type { World } from '../../../world/world.js';
import type { RestaurantDriver } from '../driver.js';

const SET_MEAL = { sku: 'lunch', priceMinor: 3990, stations: 'cold, drinks, noodles' };

/** The same world, with a party of the scenario's own as the customer. */
async function withNewParty(
  check: ScenarioCheck<RestaurantDriver>,
  servicePercent: number,
  sku?: string,
): Promise<World<RestaurantDriver>> {
  const world = await check.world();
  const shop = await check.given('a party can be seated', () =>
    world.shop.seatParty(check.random.text(8), servicePercent, sku),
  );
  check.step(`Seated a party at a table with a service charge of ${servicePercent}%.`);
  return { ...world, shop };
}

export const setMealWithServiceCharge: Scenario<RestaurantDriver> = {
  id: 'service-charge-and-set-meal',
  title: 'A bundle with a surcharge is charged to the cent, and each of its parts is handed over once.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'major',
  async check(check) {
    // Each of these charges ends in half a fen.
    const world = await withNewParty(check, check.random.pick([5, 15]), SET_MEAL.sku);
    const lines = [{ unitMinor: SET_MEAL.priceMinor, quantity: check.random.pick([1, 3]) }];
    const purchase = await Purchase.place(check, { world, lines, label: 'an order of set meals' });
    const { amountMinor } = await purchase.reachCashier();
    check.expect(amountMinor === purchase.dueMinor, {
      expected: `the code to ask for ${purchase.format(purchase.dueMinor)}`,
      happened: `it asks for ${purchase.format(amountMinor)}`,
    });
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    const slips = await world.shop.records.slips(purchase.order);
    const stations = slips
      .map(({ station }) => station)
      .sort()
      .join(', ');
    check.expect(stations === SET_MEAL.stations, {
      expected: `one slip for each of the stations ${SET_MEAL.stations}`,
      happened: `there are slips for: ${stations}`,
    });
  },
};

export const movedPartyPaysNewTotal: Scenario<RestaurantDriver> = {
  id: 'total-changed-by-staff',
  title:
    'When something that staff do changes the total, the old code cannot buy the order, and a new one can.',
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const world = await withNewParty(check, 0);
    const purchase = await orderAtCashier(check, { world });
    const room = check.random.text(8);
    await check.given('a table can be added', () => world.shop.addTable(room, 10));
    const isPaid = await world.jobs.quietly(async () => {
      await purchase.ask('Staff moved the party to a room with a service charge', () =>
        world.shop.moveParty(room),
      );
      return purchase.tryToPay();
    });
    if (isPaid) await purchase.send(purchase.notification());
    await letAppCatchUp(check);
    await expectGoodsOrMoneyBack(purchase);

    // An app may refuse the move while a trade is open. The order is then paid by now.
    if ((await world.shop.record(purchase.order)).state === 'paid') return;
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectRecord(purchase, {
      expected: 'to be bought once, for its new total',
      holds: ({ state, handedOver, paidMinor, totalMinor }) =>
        state === 'paid' &&
        handedOver === 1 &&
        paidMinor === totalMinor &&
        keptMinor(purchase) === totalMinor,
    });
  },
};

export const clearingTableClosesTrades: Scenario<RestaurantDriver> = {
  id: 'ended-by-staff',
  title:
    'When staff end several orders at once, open trades are closed and an unreported payment is not lost.',
  layer: 'integration',
  dimension: 'exception-handling',
  severity: 'critical',
  async check(check) {
    const world = await withNewParty(check, 0);
    const unpaid = await orderAtCashier(check, { world, label: 'an unpaid order' });
    const paid = await orderAtCashier(check, { world, label: 'a second order' });
    const clear = () => unpaid.ask('Staff cleared the table', () => world.shop.clearTable());
    let reply = await world.jobs.undisturbed(() => {
      paid.pay();
      return clear();
    });
    await world.jobs.run();
    // An app may stop staff once, on finding that the party has paid for food that it has not had.
    if (!isSuccess(reply)) reply = await clear();
    const tradeState = (): string | undefined => world.gateway.trade(unpaid.tradeId)?.state;
    const isEnded = ({ state, stockTaken }: { state: string; stockTaken?: number }): boolean =>
      state === 'cancelled' && stockTaken === 0 && tradeState() === 'closed';
    const record = await awaitRecord(unpaid, isEnded);
    check.expect(isEnded(record), {
      expected: 'the unpaid order to be void, with its portions freed and its trade closed',
      happened: `staff were answered ${describeReply(reply)}; its trade is ${tradeState()}, ${record.stockTaken} portions are taken, and ${describeBooks(unpaid, record)}`,
    });
    await expectGoodsOrMoneyBack(paid);
  },
};
