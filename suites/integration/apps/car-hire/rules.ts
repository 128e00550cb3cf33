// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The firm's own rules, where they meet the deposit.
import type { HoldGateway } from '../../drivers/holds.js';
import * as capturing from '../../scenarios/hold-settling.js';
import type { Scenario } from '../../scenarios/scenario.js';
import { expectGoodsOrMoneyBack } from '../../scenarios/steps/books.js';
import { Deposit } from '../../scenarios/steps/deposit.js';
import { WHO } from '../../scenarios/steps/purchase.js';
import { orderPaidSilently } from '../../scenarios/steps/stories.js';
import type { CarHireDriver } from './driver.js';
import * as tariff from './tariff.js';

type Rule = Scenario<CarHireDriver, HoldGateway>;

const RULE = { layer: 'integration', dimension: 'fund-safety', severity: 'critical' } as const;

/** The hurried integration has this route. It may be guarded or gone. */
function releasePathOf({ purchase }: Deposit): string {
  return `/api/bookings/${purchase.order.id}/alipay-hold/release`;
}

export const nothingIsReleasedEarly: Rule = {
  ...capturing.nothingIsReleasedEarly,
  title:
    'While the goods are out, no settlement, cancellation, part capture or release by staff frees any of the deposit.',
  async check(check) {
    await capturing.nothingIsReleasedEarly.check(check);
    const deposit = await Deposit.withGoodsOut(check);
    const { purchase, world } = deposit;
    const path = releasePathOf(deposit);
    await purchase.ask(`Staff sent POST ${path}`, () => world.shop.request('POST', path, 'staff'));
    await world.jobs.run();
    await deposit.expectOutcome({ capturedMinor: 0, isSettled: false });
  },
};

export const billIsCapturedAndRestReleased: Rule = {
  ...RULE,
  id: 'hold-release-remainder',
  title:
    'Settling captures exactly the final bill, after waivers and forgiven charges, and releases exactly the rest.',
  async check(check) {
    const { shop } = await check.world();
    const { random } = check;
    const deposit = await Deposit.withGoodsOut(check);
    const furtherKm = random.integer(11, 99);
    const report = {
      drivenKm: tariff.FREE_KM + furtherKm,
      fuelEighthsUsed: random.integer(1, 5),
      // Each is within the excess, but not the two together.
      damageMinor: [random.integer(9000, 14_000), random.integer(9000, 14_000)],
      forgivenMinor: random.integer(3000, 9000),
    };
    await check.given('a car can be returned', () => shop.takeBackUsed(deposit.purchase.order, report));
    check.step(
      'The car came back short of fuel, over its mileage and damaged. A cleaning charge was forgiven.',
    );
    await deposit.settleHonestly();
    const capturedMinor =
      furtherKm * tariff.FURTHER_KM_MINOR +
      report.fuelEighthsUsed * tariff.EIGHTH_OF_FUEL_MINOR +
      tariff.WAIVER_EXCESS_MINOR;
    await deposit.expectOutcome({ capturedMinor, isSettled: true });
  },
};

export const noShowPaysItsFee: Rule = {
  ...RULE,
  id: 'no-show-fee',
  title:
    "When scheduled jobs end orders, a no-show's fee is captured and the rest released, and no unnoticed freeze is left behind.",
  dimension: 'business-fulfilment',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const world = await check.world();
    const deposit = await Deposit.frozen(check, { ...world, shop: world.shop.startingIn(tariff.HOUR_MS) });
    const unnoticed = await orderPaidSilently(check, { label: 'a reservation whose freeze is not notified' });
    await world.advanceClock(4 * tariff.HOUR_MS);
    check.step(
      'The first customer is now three hours late, and the reservation is past its time. Ran the scheduled jobs.',
    );
    await deposit.expectOutcome({ capturedMinor: tariff.NO_SHOW_FEE_MINOR, isSettled: true });
    await expectGoodsOrMoneyBack(unnoticed);
  },
};

export const onlyStaffMoveDeposits: Rule = {
  ...RULE,
  id: 'privileged-routes-guarded',
  title:
    'Customers, the owner included, and anyone who only knows its number, cannot capture or release a deposit.',
  layer: 'unit',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    const { purchase, world } = deposit;
    const billMinor = purchase.share(10, 30);
    await deposit.takeBack(billMinor);
    const releasePath = releasePathOf(deposit);
    for (const role of ['owner', 'stranger', 'anonymous'] as const) {
      deposit.expectRefused('that deduction', await deposit.deduct(purchase.share(5, 10), undefined, role));
      deposit.expectRefused('that settlement', await deposit.settle(role));
      const release = () => world.shop.request('POST', releasePath, role);
      deposit.expectRefused(
        'that release',
        await purchase.ask(`${WHO[role]} sent POST ${releasePath}`, release),
      );
    }
    await deposit.settleHonestly();
    await deposit.expectOutcome({ capturedMinor: billMinor, isSettled: true });
  },
};
