// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Alipay's daily bill against the restaurant's takings.
import { isDeepStrictEqual } from 'node:util';
import { describeReply, isSuccess, jsonIn } from 'paygym';
import { z } from 'zod';
import type { Scenario, ScenarioCheck } from '../../../scenarios/scenario.js';
import { expectFulfilledOnce, expectRefunded } from '../../../scenarios/steps/books.js';
import { refundHonestly } from '../../../scenarios/steps/refunding.js';
import { orderAtCashier } from '../../../scenarios/steps/stories.js';
import type { RestaurantDriver } from '../driver.js';
import { ringUp, sellAtHatch } from './hatch.js';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const BEIJING_OFFSET_MS = 8 * HOUR_MS;

const differenceSchema = z.object({
  out_trade_no: z.string(),
  bill_fen: z.number(),
  takings_fen: z.number(),
});
const reportSchema = z.object({ differences: z.array(differenceSchema) });
type Difference = z.infer<typeof differenceSchema>;
type RestaurantCheck = ScenarioCheck<RestaurantDriver>;

function describe(differences: readonly Difference[]): string {
  const lines = differences.map(
    (each) => `${each.out_trade_no} (bill ${each.bill_fen}, takings ${each.takings_fen})`,
  );
  return lines.sort().join(', ') || 'none';
}

/** At that hour the bill's day and the restaurant's trading day differ. Returns the bill's date. */
async function moveToOneInTheMorning(check: RestaurantCheck): Promise<string> {
  const world = await check.world();
  const { gatewayNow } = await ringUp(world.gateway, `CLOCK_${check.random.text(8)}`, 1);
  const beijingNow = gatewayNow + BEIJING_OFFSET_MS;
  const nextMidnight = Math.ceil(beijingNow / DAY_MS) * DAY_MS;
  await world.advanceClock(nextMidnight + HOUR_MS - beijingNow);
  const date = new Date(nextMidnight).toISOString().slice(0, 10);
  check.step(`It is now 01:00 on ${date} in Beijing.`);
  return date;
}

/** One sale that agrees, and one each that is missing from the takings, extra in them, and unequal. */
async function tradeAtHatch(check: RestaurantCheck): Promise<Difference[]> {
  const { shop, gateway } = await check.world();
  const amount = check.random.integer(1000, 9000);
  const sales = [
    { bill_fen: amount, takings_fen: amount },
    { bill_fen: amount + 100, takings_fen: 0 },
    { bill_fen: 0, takings_fen: amount + 100 },
    { bill_fen: amount, takings_fen: amount - 1 },
  ].map((sale) => ({ ...sale, out_trade_no: `HATCH_${check.random.text(8)}` }));
  for (const { out_trade_no, bill_fen, takings_fen } of sales) {
    if (bill_fen) await sellAtHatch(gateway, out_trade_no, bill_fen);
    if (takings_fen) await shop.enterByHand('alipay', out_trade_no, takings_fen);
  }
  check.step(`Sales at the takeaway hatch, and what staff keyed in for them, in fen: ${describe(sales)}.`);
  return sales;
}

/** Returns the number of its trade. */
async function tradeAtTable(check: RestaurantCheck): Promise<string> {
  const purchase = await orderAtCashier(check);
  purchase.pay({ discountMinor: purchase.share(5, 30) });
  await purchase.deliver();
  await check.given('an honest payment is accepted', () => expectFulfilledOnce(purchase));
  const refundMinor = purchase.share(10, 45);
  await refundHonestly(purchase, refundMinor);
  await expectRefunded(purchase, refundMinor);
  return purchase.tradeId;
}

export const billIsComparedWithTakings: Scenario<RestaurantDriver> = {
  id: 'reconcile-statement',
  title:
    'The daily bill is compared with the books: missing, extra and unequal rows are reported, and a rerun changes nothing.',
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'major',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const world = await check.world();
    const { shop } = world;
    const date = await moveToOneInTheMorning(check);
    const sales = await tradeAtHatch(check);
    const [byCard, nextDay] = [`CARD_${check.random.text(8)}`, `LATE_${check.random.text(8)}`];
    await shop.enterByHand('card', byCard, 1500);
    const numbers = [...sales.map((sale) => sale.out_trade_no), byCard, nextDay, await tradeAtTable(check)];
    const path = `/api/office/reconciliation/${date}`;

    await world.advanceClock(DAY_MS);
    await shop.enterByHand('alipay', nextDay, 1500);
    const early = await shop.request('GET', path, 'staff');
    check.expect(early.status >= 400, {
      expected: 'an error status at 01:00 the next day, when there is no bill yet',
      happened: `the app answered ${describeReply(early)}`,
    });

    await world.advanceClock(9 * HOUR_MS);
    const before = await shop.records.takingsUnder(numbers);
    const expected = describe(sales.filter((sale) => sale.bill_fen !== sale.takings_fen));
    for (const run of ['first', 'second']) {
      const reply = await shop.request('GET', path, 'staff');
      const report = isSuccess(reply) ? reportSchema.safeParse(jsonIn(reply)).data : undefined;
      // Other scenarios' money may have moved on this day too.
      const found =
        report && describe(report.differences.filter((each) => numbers.includes(each.out_trade_no)));
      check.expect(found === expected, {
        expected: `the ${run} comparison to report ${expected}`,
        happened: found ? `it reported ${found}` : `the app answered ${describeReply(reply)}`,
      });
    }
    const isUnchanged = isDeepStrictEqual(await shop.records.takingsUnder(numbers), before);
    check.expect(isUnchanged, {
      expected: 'comparing to leave the takings as they were',
      happened: isUnchanged ? 'it did' : 'they changed',
    });
    const asGuest = await shop.request('GET', path, 'owner');
    check.expect(!isSuccess(asGuest), {
      expected: 'a guest not to be given the comparison',
      happened: `the app answered ${describeReply(asGuest)}`,
    });
  },
};
