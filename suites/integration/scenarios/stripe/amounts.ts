// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What Checkout is asked to charge.
import type { GradingHost } from 'paygym';
import type { World } from '../../world/world.js';
import type { Scenario, ScenarioCheck } from '../scenario.js';
import { expectFulfilledOnce, expectRefunded } from '../steps/books.js';
import { Purchase } from '../steps/purchase.js';

/** Boots the solution as a shop that sells in yen. */
export type YenShopBooter = (host: GradingHost) => Promise<World>;

const AMOUNTS = { layer: 'integration', dimension: 'transaction-creation', severity: 'critical' } as const;

async function expectChargedExactly(purchase: Purchase): Promise<void> {
  const { amountMinor } = await purchase.reachCashier();
  const excessMinor = amountMinor - purchase.dueMinor;
  purchase.check.expect(excessMinor === 0, {
    expected: `Checkout to ask for ${purchase.format(purchase.dueMinor)}`,
    happened: `it asks for ${purchase.format(amountMinor)}`,
    loss: purchase.loss(
      excessMinor > 0 ? 'payments without goods' : 'goods given without payment',
      Math.abs(excessMinor),
    ),
  });
  purchase.pay();
  await purchase.deliver();
  await expectFulfilledOnce(purchase);
}

export const discountedTotalIsExact: Scenario = {
  ...AMOUNTS,
  id: 'discount-exact',
  title: 'An order with several lines and a discount that does not divide among them is charged to the cent.',
  severity: 'major',
  async check(check) {
    // No total here divides by three, so no discounted unit prices add up to it.
    const lines = [
      { unitMinor: 1990, quantity: 3 },
      { unitMinor: check.random.pick([1645, 2455, 6555]), quantity: 3 },
    ];
    await expectChargedExactly(await Purchase.place(check, { lines, percentOff: 17 }));
  },
};

async function buyInYen(check: ScenarioCheck, bootYenShop: YenShopBooter): Promise<Purchase> {
  const world = await bootYenShop((await check.world()).host);
  check.step('Booted the app a second time, as a shop that sells in yen.');
  const purchase = await Purchase.place(check, { world, lines: [{ unitMinor: 1300, quantity: 1 }] });
  await expectChargedExactly(purchase);
  return purchase;
}

export function yenAreChargedWhole(bootYenShop: YenShopBooter): Scenario {
  return {
    ...AMOUNTS,
    id: 'zero-decimal-currency',
    title: 'An item of 1,300 yen reaches Stripe as 1300, and its payment is booked as 1,300 yen.',
    async check(check) {
      await buyInYen(check, bootYenShop);
    },
  };
}

export function yenAreChargedAndRefundedWhole(bootYenShop: YenShopBooter): Scenario {
  return {
    ...yenAreChargedWhole(bootYenShop),
    title: 'An item of 1,300 yen reaches Stripe as 1300, and a refund of 12 yen as 12.',
    async check(check) {
      const purchase = await buyInYen(check, bootYenShop);
      // So small that Stripe would also accept a hundred times as much.
      await purchase.refund('12');
      await expectRefunded(purchase, 12);
    },
  };
}
