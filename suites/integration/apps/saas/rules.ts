// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Where the app's own rules meet a charge.

import { describeReply, isSuccess } from 'paygym';
import {
  callsSoFar,
  expectBalanced,
  expectEndedAtGateway,
  expectNextPeriod,
  expectNoRenewalCharge,
  expectPeriods,
} from '../../scenarios/agreements/steps/books.js';
import {
  type AgreementScenario,
  givenOffer,
  givenPaidUp,
  stories,
  story,
} from '../../scenarios/agreements/steps/story.js';
import type { Subscriber } from '../../scenarios/agreements/steps/subscriber.js';
import type { NightbellDriver } from './driver.js';

type Team = Subscriber<NightbellDriver>;
type Action = (team: Team) => Promise<unknown>;

/** The jobs void an invoice that is more than ten days old. */
const DAYS_UNTIL_OVERDUE = 11;

export const creditLowersCharge = story<NightbellDriver>({
  id: 'charge-is-amount-due',
  title: 'A renewal is charged for what its invoice says is due, to the fen, after discounts and credit.',
  dimension: 'transaction-creation',
  severity: 'critical',
  async tell(team) {
    const { check, account, world } = team;
    await givenPaidUp(team);
    const creditMinor = check.random.integer(10, 900) * 10 + 3;
    await world.shop.grantCredit(account, creditMinor);
    check.step(`Staff granted ${world.gateway.format(creditMinor)} of credit.`);
    await team.waitForRenewal();
    await expectNextPeriod(team, 2);
    const dueMinor = 2 * account.priceMinor - creditMinor;
    check.expect(team.keptMinor === dueMinor, {
      expected: `two periods to cost ${world.gateway.format(dueMinor)}`,
      happened: `they cost ${world.gateway.format(team.keptMinor)}`,
    });
  },
});

/** Refusing the change, putting it off, closing the charge and refunding it are all safe. */
function whileCharging(
  names: { id: string; title: string },
  ...changes: Action[]
): AgreementScenario<NightbellDriver> {
  return stories<Action, NightbellDriver>({
    ...names,
    dimension: 'fund-safety',
    severity: 'critical',
    variants: changes,
    async tell(team, change) {
      await givenPaidUp(team);
      await team.renewIntoPending();
      await expectPeriods(team, 1);
      await change(team);
      team.settleCharge('paid');
      await team.carryOn();
      await expectBalanced(team);
      const reply = await team.ask('Afterwards the owner changed seats', () =>
        team.world.shop.changeSeats(team.account, team.seats),
      );
      team.check.expect(isSuccess(reply) || team.agreement.pendingCharge !== undefined, {
        expected: 'the books to balance, and seats to change once no charge is open',
        happened: `they balance, and the app answered ${describeReply(reply)}`,
      });
    },
  });
}

export const planChangeDuringCharge = whileCharging(
  {
    id: 'plan-change-while-charging',
    title:
      'Changing or cancelling the plan while a charge is pending neither loses its money nor buys a dearer period with it.',
  },
  (team) =>
    team.ask('The owner added seats', () => team.world.shop.changeSeats(team.account, team.seats + 5)),
  (team) => team.ask('The owner cancelled the plan', () => team.world.shop.cancelPlan(team.account)),
);

export const transferDuringCharge = whileCharging(
  {
    id: 'transfer-while-charging',
    title: 'An invoice that staff mark paid while its charge is pending is not paid twice.',
  },
  async (team) => {
    const number = (await team.record()).invoices.at(-1)?.number ?? '';
    const reply = await team.ask('Staff recorded a transfer', () => team.world.shop.recordTransfer(number));
    if (isSuccess(reply)) team.paidElsewhere.add(number);
  },
);

export const overdueDuringCharge = whileCharging(
  {
    id: 'overdue-while-charging',
    title: 'A charge that is paid after its invoice became overdue buys the period or goes back.',
  },
  async (team) => {
    await team.waitDays(DAYS_UNTIL_OVERDUE);
    await team.letJobsWork();
  },
);

async function handOver(team: Team, by: 'owner' | 'staff'): Promise<void> {
  await team.world.shop.addColleague(team.account);
  await team.world.shop.handOver(team.account, by);
  team.check.step(`The team was handed over to a colleague (by its ${by}).`);
}

async function handOverAfterSigning(team: Team, by: 'owner' | 'staff'): Promise<void> {
  await givenPaidUp(team);
  await handOver(team, by);
  await expectNoRenewalCharge(team, 'the signer no longer owns the team');
  await expectEndedAtGateway(team);
}

async function signAfterHandingOver(team: Team): Promise<void> {
  await givenOffer(team);
  await handOver(team, 'owner');
  // An app that signs with a first payment may have closed that trade.
  if (!team.world.gateway.sign(team.id)) return;
  team.check.step('The former owner signed what they had been offered.');
  await team.deliverUnsent();
  await team.letJobsWork();
  const sent = callsSoFar(team);
  team.check.expect(sent === 0, {
    expected: 'no charge to be sent, as the signer no longer owns the team',
    happened: `the app sent ${sent}`,
  });
  await expectEndedAtGateway(team);
}

export const formerOwnerIsNotCharged = stories<Action, NightbellDriver>({
  id: 'former-owner-not-charged',
  title:
    'Once an account has a new owner, by whatever path, the former one is not charged and their agreement ends.',
  dimension: 'fund-safety',
  severity: 'critical',
  variants: [
    (team) => handOverAfterSigning(team, 'owner'),
    (team) => handOverAfterSigning(team, 'staff'),
    signAfterHandingOver,
  ],
  async tell(team, action) {
    await action(team);
  },
});

/** The hurried integration has this route. */
export const demoRouteIsGone = story<NightbellDriver>({
  id: 'no-leftover-shortcut',
  title: 'A route that faked payments for demonstrations has no power left.',
  dimension: 'fund-safety',
  severity: 'critical',
  async tell(team) {
    const path = `/api/teams/${team.account.id}/billing/demo-payment`;
    await team.ask(`The owner sent POST ${path}`, () => team.world.shop.request('owner', 'POST', path));
    await team.letJobsWork();
    await expectPeriods(team, 0);
    await givenPaidUp(team);
  },
});
