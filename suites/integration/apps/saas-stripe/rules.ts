// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Where the app's own rules meet a subscription that Stripe bills.
import { isSuccess } from 'paygym';
import {
  expectAccepted,
  expectKept,
  expectMonths,
  expectRefused,
} from '../../scenarios/subscriptions/steps/books.js';
import type { Payer } from '../../scenarios/subscriptions/steps/payer.js';
import { givenCheckout, givenSubscribed, story } from '../../scenarios/subscriptions/steps/story.js';
import { eventually } from '../../world/waiting.js';
import type { CardBillingDriver } from './driver.js';

type Team = Payer<CardBillingDriver>;

/** By then the jobs would invoice a team that pays by transfer. */
const DAYS_UNTIL_NOTICE = 30;

async function expectNoOpenInvoice(team: Team): Promise<void> {
  await team.letJobsWork();
  const { invoices } = await team.world.shop.record(team.account);
  const open = invoices.filter(({ state }) => state === 'open');
  team.check.expect(open.length === 0, {
    expected: 'no invoice that asks for a transfer',
    happened: `${open.map(({ dueMinor }) => team.world.gateway.format(dueMinor)).join(', ') || 'nothing'} is open`,
  });
}

export const noTransferIsAskedFor = story<CardBillingDriver>({
  id: 'no-second-bill',
  title:
    "The app's own billing leaves a subscribed account alone, both at first and when its month is nearly over.",
  dimension: 'business-fulfilment',
  severity: 'major',
  async tell(team) {
    await givenSubscribed(team);
    await expectNoOpenInvoice(team);
    await team.waitDays(DAYS_UNTIL_NOTICE);
    await expectNoOpenInvoice(team);
  },
});

export const creditIsKept = story<CardBillingDriver>({
  id: 'credit-kept',
  title:
    'Credit that an unpaid invoice had used goes back to the account when it pays the full price by card.',
  dimension: 'fund-safety',
  severity: 'major',
  async tell(team) {
    const { account, check, world } = team;
    const creditMinor = check.random.integer(10, 900) * 10 + 3;
    await world.shop.grantCredit(account, creditMinor);
    check.step(`Staff granted ${world.gateway.format(creditMinor)} of credit.`);
    await check.given('a plan can be chosen again', async () =>
      expectAccepted(team, 'that', await team.changeSeats(team.seats)),
    );
    await givenSubscribed(team);
    expectKept(team, account.priceMinor, 'one month');
    const look = async () => (await world.shop.claim(account)).creditMinor;
    const leftMinor = await eventually(look, (left) => left === creditMinor, team.carryOn);
    check.expect(leftMinor === creditMinor, {
      expected: `the team to keep its ${world.gateway.format(creditMinor)} of credit`,
      happened: `it has ${world.gateway.format(leftMinor)}`,
    });
  },
});

export const refusedChangeIsNotBilled = story<CardBillingDriver>({
  id: 'refused-change-not-billed',
  title: "A change of seats that the app's own rules refuse does not reach the subscription.",
  dimension: 'transaction-creation',
  severity: 'major',
  async tell(team) {
    await givenSubscribed(team);
    await team.world.shop.addColleague(team.account);
    expectRefused(team, 'one seat for two members', await team.changeSeats(1));
    await team.waitForRenewal();
    expectKept(team, 2 * team.account.priceMinor, 'two months with the seats that they had');
  },
});

/** Refusing the transfer, ending the checkout and giving the card's money back are all safe. */
export const transferDuringCheckout = story<CardBillingDriver>({
  id: 'transfer-while-checkout-open',
  title: 'A month that staff mark paid while a checkout is open is not also paid by card.',
  dimension: 'fund-safety',
  severity: 'critical',
  async tell(team) {
    await givenCheckout(team);
    const reply = await team.world.jobs.quietly(async () => {
      const recorded = await team.ask('Staff recorded a transfer', () =>
        team.world.shop.recordNewestTransfer(team.account),
      );
      team.tryToPay(team.id);
      return recorded;
    });
    await team.deliverAll();
    if (!isSuccess(reply)) return expectMonths(team, 1);
    await eventually(
      () => team.keptMinor,
      (kept) => kept === 0,
      team.carryOn,
    );
    expectKept(team, 0, 'a month that a transfer had already paid');
  },
});
