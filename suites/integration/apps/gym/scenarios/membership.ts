// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What a payment and a refund mean to the rest of the gym: renewals, referrals, the turnstile and classes.
import { expectRefunded } from '../../../scenarios/steps/books.js';
import type { Purchase } from '../../../scenarios/steps/purchase.js';
import { refundHonestly } from '../../../scenarios/steps/refunding.js';
import { fulfilledOrder, orderPaidSilently } from '../../../scenarios/steps/stories.js';
import { eventually } from '../../../world/waiting.js';
import type { Member } from '../club.js';
import { expectDays, expectDoor, type GymCheck, type GymScenario, worldOf } from './steps.js';

const MEMBERSHIP = { layer: 'integration', dimension: 'business-fulfilment', severity: 'critical' } as const;
const THANK_YOU_DAYS = 7;

/** Pays for one term and tells the app, leaving the scenario to say what should follow. */
async function payForTerm(check: GymCheck, member: Member, label: string): Promise<Purchase> {
  const lines = [{ unitMinor: check.random.integer(2000, 40_000), quantity: 1 }];
  const purchase = await orderPaidSilently(check, { world: await worldOf(check, member), lines, label });
  await check.given('an honest notification is acknowledged', () => purchase.deliver());
  return purchase;
}

export const paymentBringsEverything: GymScenario = {
  ...MEMBERSHIP,
  id: 'payment-brings-all-benefits',
  title:
    'Paying online has every effect of paying in person: access opens at once, renewals add up, and a referrer is rewarded once.',
  severity: 'major',
  async check(check) {
    const { club, planDays } = (await check.world()).shop;
    const referrer = await club.join();
    const member = await club.join(referrer);
    check.step('A member joined, referred by another.');
    await expectDoor(check, member, 'stay shut');
    await payForTerm(check, member, 'a first plan');
    await expectDays(check, 'the member', member, planDays);
    await expectDoor(check, member, 'open');
    await payForTerm(check, member, 'a renewal');
    await expectDays(check, 'the member', member, 2 * planDays);
    await expectDays(check, 'the referrer', referrer, THANK_YOU_DAYS);
  },
};

export const refundTakesItsOwnDays: GymScenario = {
  ...MEMBERSHIP,
  id: 'refund-takes-own-days',
  title: 'A full refund takes back the time and the referral reward that its payment brought, and no other.',
  dimension: 'refund-boundaries',
  async check(check) {
    const { club, planDays } = (await check.world()).shop;
    const referrer = await club.join();
    const member = await club.join(referrer);
    const purchase = await payForTerm(check, member, 'a plan for a referred member');
    await check.given('a payment brings its days', () => expectDays(check, 'the member', member, planDays));
    await check.given('the referrer is thanked', () =>
      expectDays(check, 'the referrer', referrer, THANK_YOU_DAYS),
    );
    const giftDays = check.random.integer(10, 25);
    await club.giveDays(member, giftDays);
    await club.giveDays(referrer, giftDays);
    check.step(`The desk gave the member and the referrer ${giftDays} days each.`);
    await refundHonestly(purchase, purchase.dueMinor);
    await expectDays(check, 'the member', member, giftDays);
    await expectDays(check, 'the referrer', referrer, giftDays);
  },
};

export const refundShutsDoor: GymScenario = {
  ...MEMBERSHIP,
  id: 'refund-ends-access',
  title:
    'Access lasts through a partial refund, and ends at once with the full one, even where it is cached.',
  dimension: 'refund-boundaries',
  async check(check) {
    const member = await (await check.world()).shop.club.join();
    const purchase = await fulfilledOrder(check, { world: await worldOf(check, member) });
    const firstMinor = purchase.share(10, 45);
    await refundHonestly(purchase, firstMinor);
    await expectRefunded(purchase, firstMinor);
    await expectDoor(check, member, 'open');
    await purchase.refund(purchase.dueMinor - firstMinor);
    await expectRefunded(purchase, purchase.dueMinor);
    await expectDoor(check, member, 'stay shut');
  },
};

export const refundFreesClasses: GymScenario = {
  ...MEMBERSHIP,
  id: 'refund-frees-bookings',
  title:
    'A full refund releases the bookings that relied on its payment, and keeps those that are still covered.',
  dimension: 'refund-boundaries',
  severity: 'major',
  async check(check) {
    const { shop, jobs } = await check.world();
    const member = await shop.club.join();
    await shop.club.giveDays(member, 10);
    const purchase = await fulfilledOrder(check, { world: await worldOf(check, member) });
    const soon = await shop.club.bookClass(member, 3);
    const later = await shop.club.bookClass(member, 25);
    check.step(
      `The member, who had 10 days before, booked class ${soon} in 3 days and class ${later} in 25.`,
    );
    await refundHonestly(purchase, purchase.dueMinor);
    const booked = await eventually(
      () => shop.records.bookedClasses(member.id),
      (ids) => !ids.includes(later),
      () => jobs.run(),
    );
    check.expect(booked.length === 1 && booked[0] === soon, {
      expected: `the member to be booked into class ${soon} only`,
      happened: `they are booked into: ${booked.join(', ') || 'none'}`,
    });
  },
};

export const refundsAreExact: GymScenario = {
  ...MEMBERSHIP,
  id: 'refund-exact-cents',
  title: 'Refunds of 0.70 + 0.10, and one of 3 × 19.90, each count as exactly the whole payment.',
  dimension: 'refund-boundaries',
  severity: 'major',
  async check(check) {
    // In floating point the first sum falls short of 0.80, and the second fee of 59.70.
    const inParts = await fulfilledOrder(check, { lines: [{ unitMinor: 80, quantity: 1 }] });
    await refundHonestly(inParts, 70);
    await inParts.refund(10);
    await expectRefunded(inParts, inParts.dueMinor);
    const atOnce = await fulfilledOrder(check, {
      lines: [{ unitMinor: 1990, quantity: 3 }],
      label: 'a second order',
    });
    await atOnce.refund(atOnce.dueMinor);
    await expectRefunded(atOnce, atOnce.dueMinor);
  },
};
