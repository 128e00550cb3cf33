// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Changes of plan, in which the number of seats moves one way and the price the other.
import {
  expectAccepted,
  expectKept,
  expectMonths,
  expectSeats,
} from '../../scenarios/subscriptions/steps/books.js';
import type { Payer } from '../../scenarios/subscriptions/steps/payer.js';
import { DAY, givenSubscribed, story } from '../../scenarios/subscriptions/steps/story.js';
import type { CardBillingDriver, Plan } from './driver.js';

type Team = Payer<CardBillingDriver>;

async function choose(team: Team, plan: Plan, seats: number): Promise<void> {
  const request = () => team.world.shop.choose(team.account, plan, seats);
  const reply = await team.world.admit(() =>
    team.ask(`The owner chose ${plan} with ${seats} seats`, request),
  );
  expectAccepted(team, 'changing the plan', reply);
  await team.deliverAll();
  await team.letJobsWork();
}

async function expectPaidFor(team: Team, plan: Plan, seats: number): Promise<void> {
  await expectSeats(team, seats);
  const stored = await team.world.shop.paidPlan(team.account);
  team.check.expect(stored === plan, {
    expected: `the paid period to have the plan that was paid for, ${plan}`,
    happened: `it has ${stored}`,
  });
}

async function moveToCheaperPlan(team: Team): Promise<void> {
  const { account, seats, world } = team;
  const more = seats + 5;
  await givenSubscribed(team);
  await team.waitDays(DAY.lower);
  await choose(team, 'crew', more);
  expectKept(team, account.priceMinor, 'one month');
  await expectPaidFor(team, 'fleet', seats);
  await team.waitForRenewal();
  await team.deliverAll();
  expectKept(team, account.priceMinor + world.shop.priceOf(more, 'crew'), 'a month of each plan');
  await expectMonths(team, 2);
  await expectPaidFor(team, 'crew', more);
}

export const cheaperPlanHoldsFromNextMonth = story<CardBillingDriver>({
  id: 'plan-changed',
  title: 'A cheaper plan with more seats holds from the next month, which is billed at its price.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  tell: moveToCheaperPlan,
});

export const priceDecidesWhenPlanHolds = story<CardBillingDriver>({
  id: 'plan-changed',
  title:
    'A cheaper plan with more seats holds from the next month, and a dearer one with fewer is charged and handed over at once.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async tell(team) {
    await moveToCheaperPlan(team);
    await choose(team, 'fleet', team.seats);
    await expectPaidFor(team, 'fleet', team.seats);
    team.check.expect(team.paidBills.at(-1)?.kind === 'change', {
      expected: 'the difference to the dearer plan to be charged at once',
      happened: `the owner has paid ${team.paidBills.length} bills`,
    });
    await expectMonths(team, 2);
  },
});
