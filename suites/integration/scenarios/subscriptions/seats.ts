// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { eventually } from '../../world/waiting.js';
import { expectAccepted, expectKept, expectMonths, expectProrated, expectSeats } from './steps/books.js';
import type { Payer } from './steps/payer.js';
import { DAY, givenSubscribed, story } from './steps/story.js';

async function expectRenewalWith(payer: Payer, seats: number): Promise<void> {
  const keptBefore = payer.keptMinor;
  await payer.waitForRenewal();
  await payer.deliverAll();
  expectKept(payer, keptBefore + payer.world.shop.priceOf(seats), `one more month with ${seats} seats`);
  await expectMonths(payer, 2);
  await expectSeats(payer, seats);
}

async function raise(payer: Payer, seats: number): Promise<void> {
  expectAccepted(payer, 'adding seats', await payer.changeSeats(seats));
  await eventually(
    () => payer.paidBills.length,
    (count) => count > 1,
    payer.carryOn,
  );
  expectProrated(payer, seats);
  await payer.deliverAll();
  await expectMonths(payer, 1);
  await expectSeats(payer, seats);
}

export const fewerSeatsHoldFromNextMonth = story({
  id: 'seats-lowered',
  title:
    'Fewer seats hold from the next month, which is billed at their price, and the paid month stays as it is.',
  dimension: 'transaction-creation',
  severity: 'critical',
  async tell(payer) {
    const fewer = payer.seats - 6;
    await givenSubscribed(payer);
    await payer.waitDays(DAY.lower);
    expectAccepted(payer, 'giving up seats', await payer.changeSeats(fewer));
    await payer.carryOn();
    await payer.letJobsWork();
    expectKept(payer, payer.account.priceMinor, 'one month');
    await expectSeats(payer, payer.seats);
    await expectRenewalWith(payer, fewer);
  },
});

export const moreSeatsAreProrated = story({
  id: 'seats-prorated',
  title:
    'More seats are charged at once for the rest of the month, and that payment buys the seats and no further days.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async tell(payer) {
    const more = payer.seats + 9;
    await givenSubscribed(payer);
    await payer.waitDays(DAY.raise);
    await raise(payer, more);
    await expectRenewalWith(payer, more);
  },
});

export const paidSeatsAreNotChargedAgain = story({
  id: 'seats-down-then-up',
  title:
    'Giving up seats and then adding more in the same month charges only for those that the month does not have yet.',
  dimension: 'refund-boundaries',
  severity: 'critical',
  risks: ['over-refund-or-capture'],
  async tell(payer) {
    await givenSubscribed(payer);
    await payer.waitDays(DAY.lower);
    await payer.check.given('seats can be given up', async () =>
      expectAccepted(payer, 'giving up seats', await payer.changeSeats(payer.seats - 6)),
    );
    await payer.carryOn();
    await payer.waitDays(DAY.raise - DAY.lower);
    await raise(payer, payer.seats + 4);
  },
});

export const declinedSeatsAreNotGiven = story({
  id: 'seats-declined',
  title: 'More seats are not handed over while the card declines their price.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async tell(payer) {
    await givenSubscribed(payer);
    await payer.waitDays(DAY.raise);
    payer.setCard('declines');
    await payer.changeSeats(payer.seats + 9);
    await payer.deliverAll();
    await payer.letJobsWork();
    await expectSeats(payer, payer.seats);
    await expectMonths(payer, 1);
  },
});
