// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Cancelling at the moments when the app's records do not yet show what the provider is about to collect.
import { isSuccess } from 'paygym';
import { eventually } from '../../world/waiting.js';
import { dayAt } from '../agreements/steps/calendar.js';
import { expectAccepted, expectKept, expectMonths, expectRenewing } from './steps/books.js';
import type { Payer } from './steps/payer.js';
import { givenCheckout, givenSubscribed, stories, story } from './steps/story.js';

/** A renewal's invoice is a draft for an hour. */
const WHILE_DRAFT_MS = 30 * 60_000;

/** Giving the money back is safe too. */
async function expectKeptInTheEnd(payer: Payer, dueMinor: number, why: string): Promise<void> {
  await eventually(
    () => payer.keptMinor,
    (keptMinor) => keptMinor === dueMinor,
    payer.carryOn,
  );
  expectKept(payer, dueMinor, why);
}

export const cancellingEndsCheckout = stories({
  id: 'cancel-during-checkout',
  title:
    'Cancelling while a checkout is open, or is paid but not heard of yet, leaves no subscription that goes on billing.',
  dimension: 'refund-boundaries',
  severity: 'critical',
  variants: ['open', 'paid, and not heard of'] as const,
  async tell(payer, checkout) {
    await givenCheckout(payer);
    const reply = await payer.world.jobs.quietly(async () => {
      if (checkout !== 'open') payer.pay();
      const answer = await payer.cancel();
      if (checkout === 'open') payer.tryToPay(payer.id);
      return answer;
    });
    await payer.deliverAll();
    await payer.letJobsWork();
    // An app that refused has promised nothing yet.
    if (!isSuccess(reply)) expectAccepted(payer, 'cancelling again', await payer.cancel());
    else if (checkout === 'open') await expectKeptInTheEnd(payer, 0, 'a plan that they had cancelled');
    await expectRenewing(payer, 0);
    await expectMonths(payer, payer.paidBills.length);
  },
});

export const cancellingStopsDraftRenewal = story({
  id: 'cancel-while-renewing',
  title: 'Cancelling after a month has ended, but before the next has been charged, stops that charge.',
  dimension: 'refund-boundaries',
  severity: 'critical',
  async tell(payer) {
    const { account, check, world } = payer;
    await givenSubscribed(payer);
    const { endsAt = 0 } = payer.paidBills[0] ?? {};
    // No other story stops on this day, so none notices the half hour.
    await payer.waitUntilDay(dayAt(endsAt));
    await world.advanceClock(Math.max(endsAt + WHILE_DRAFT_MS - world.gateway.now(), 0));
    check.step('The month ended half an hour ago, and the next has not been charged yet.');
    await payer.carryOn();
    expectAccepted(payer, 'cancelling', await payer.cancel());
    await payer.letJobsWork();
    await payer.waitDays(1);
    await expectKeptInTheEnd(payer, account.priceMinor, 'the one month before they cancelled');
    await expectRenewing(payer, 0);
  },
});
