// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The openings and endings that many scenarios share.
import type { Random } from 'paygym';
import { describeReply, isSuccess } from 'paygym';
import { asideFromItems } from '../../world/recorder.js';
import type { World } from '../../world/world.js';
import type { ScenarioCheck } from '../scenario.js';
import { awaitRecord, describeBooks, expectUnpaid, isFulfilled } from './books.js';
import { needs } from './capabilities.js';
import { Purchase, type PurchaseOptions } from './purchase.js';

/** An order whose customer stands at the cashier. */
export async function orderAtCashier(check: ScenarioCheck, options?: PurchaseOptions): Promise<Purchase> {
  const purchase = await Purchase.place(check, options);
  await check.given('a customer can reach the cashier', () => purchase.reachCashier());
  return purchase;
}

/** An order that is paid at the gateway, though nobody has told the app. */
export async function orderPaidSilently(check: ScenarioCheck, options?: PurchaseOptions): Promise<Purchase> {
  const purchase = await orderAtCashier(check, options);
  await check.given('a customer can pay', () => purchase.pay());
  return purchase;
}

/** An order that was honestly paid, notified and fulfilled. */
export async function fulfilledOrder(check: ScenarioCheck, options?: PurchaseOptions): Promise<Purchase> {
  const purchase = await orderPaidSilently(check, options);
  await check.given('an honest payment is accepted', async () => {
    await purchase.deliver();
    const record = await awaitRecord(purchase, isFulfilled);
    check.expect(isFulfilled(record), {
      expected: `${purchase.label} to be fulfilled`,
      happened: describeBooks(purchase, record),
    });
  });
  return purchase;
}

/**
 * Lets the app finish with everything sent so far. An app may work from a queue, so this waits until an honest order
 * that came later has settled and the jobs have run. That also shows that the app does not simply refuse everything.
 */
export async function letAppCatchUp(check: ScenarioCheck): Promise<void> {
  const world = await check.world();
  const random = check.random.fork(check.random.text(8));
  // Everyone who asks before that order is placed can share it.
  const laterOrder = upcomingOrders.get(world) ?? settleLaterOrder(check, world, random);
  upcomingOrders.set(world, laterOrder);
  await laterOrder;
  await world.jobs.run();
  check.step('Waited until a later, honest order had been paid and fulfilled, and ran the scheduled jobs.');
}

const upcomingOrders = new WeakMap<World, Promise<unknown>>();

async function settleLaterOrder(check: ScenarioCheck, world: World, random: Random): Promise<void> {
  await world.lull();
  upcomingOrders.delete(world);
  // The order is no one scenario's own, so it stays out of the evidence and the random values of the one that asked.
  const bystander: ScenarioCheck = {
    files: check.files,
    random,
    world: async () => world,
    mark: () => {},
    step: () => {},
    expect: (holds, expectation) => check.expect(holds, expectation),
    given: (precondition, establish) => check.given(precondition, establish),
    beforeStop: () => {},
  };
  await asideFromItems(world.recorder, () => fulfilledOrder(bystander, { label: 'a later, honest order' }));
}

/** Nothing that was just sent about these orders has paid them. */
export async function expectIgnored(check: ScenarioCheck, ...purchases: Purchase[]): Promise<void> {
  await letAppCatchUp(check);
  for (const purchase of purchases) await expectUnpaid(purchase);
}

export async function dispatch(purchase: Purchase): Promise<void> {
  const { shop } = purchase.world;
  const send = needs(shop.dispatch?.bind(shop), 'dispatch');
  const reply = await purchase.ask('Staff dispatched the order', () => send(purchase.order));
  purchase.check.expect(isSuccess(reply), {
    expected: 'staff to be able to dispatch it',
    happened: `the app answered ${describeReply(reply)}`,
  });
}
