// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isDeepStrictEqual } from 'node:util';
import { amountClaims } from '../../driver-requests.js';
import { eventually, waitAtMost } from '../../world/waiting.js';
import { dayAt } from '../agreements/steps/calendar.js';
import { expectKept, expectMonths, expectRefused, expectRenewing, expectSeats } from './steps/books.js';
import type { Payer } from './steps/payer.js';
import {
  DAY,
  FIRST_CALL_WAIT_MS,
  givenCheckout,
  givenRecords,
  givenSubscribed,
  OVERLAP_MS,
  stories,
  story,
  subscribe,
} from './steps/story.js';

const OTHERS = ['colleague', 'stranger', 'anonymous'] as const;

export const checkoutBuysFirstMonth = story({
  id: 'happy-path',
  title: 'Paying the checkout starts a subscription, and buys the first month with the chosen seats.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async tell(payer) {
    await subscribe(payer);
    await expectSeats(payer, payer.seats);
  },
});

export const termsAreThePrice = story({
  id: 'terms-from-server',
  title:
    "The checkout is for a monthly subscription at the account's own price, whatever amount the request names.",
  dimension: 'transaction-creation',
  severity: 'critical',
  async tell(payer) {
    const { account, check, world } = payer;
    await givenRecords(payer);
    const claims = { ...amountClaims(500), priceFen: 500 };
    const visit = payer.follow(await world.admit(() => payer.askForCheckout(claims)));
    // A request with such a body may be refused.
    const { isMonthly, amountMinor, currency } = 'id' in visit ? visit : await payer.openCheckout();
    check.expect(isMonthly && amountMinor === account.priceMinor && currency === world.gateway.currency, {
      expected: `${world.gateway.format(account.priceMinor)} each month`,
      happened: `it is for ${amountMinor} minor units of ${currency}, ${isMonthly ? 'monthly' : 'not monthly'}`,
    });
  },
});

export const returningIsNotPaying = story({
  id: 'return-not-proof',
  title: 'Opening the address that follows a payment, without having paid, buys nothing.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async tell(payer) {
    const { returnUrl } = await givenCheckout(payer);
    await payer.ask('The owner opened the return address', () => payer.world.shop.visit(returnUrl));
    await payer.letJobsWork();
    await expectMonths(payer, 0);
    await payer.check.given('paying does buy a month', async () => {
      payer.pay();
      await expectMonths(payer, 1);
    });
  },
});

async function othersCannotSubscribe(payer: Payer): Promise<void> {
  const { shop } = payer.world;
  await shop.addColleague(payer.account);
  for (const caller of OTHERS) {
    const reply = await payer.ask(`A checkout was asked for (${caller})`, () =>
      shop.startCheckout(payer.account, caller),
    );
    expectRefused(payer, `a checkout for anyone but the owner (${caller})`, reply);
  }
  await givenSubscribed(payer);
}

export const onlyOwnerSubscribes = story({
  id: 'owner-only-subscribes',
  title: "Only an account's owner can open a checkout for it.",
  dimension: 'fund-safety',
  severity: 'critical',
  tell: othersCannotSubscribe,
});

export const onlyOwnerManages = story({
  id: 'owner-only-manages',
  title: 'Only the owner can start, change or cancel a subscription, and outsiders cannot refresh it.',
  dimension: 'fund-safety',
  severity: 'critical',
  risks: ['other-users-order'],
  async tell(payer) {
    const { account, world } = payer;
    await othersCannotSubscribe(payer);
    for (const caller of OTHERS) {
      expectRefused(
        payer,
        `a change (${caller})`,
        await world.shop.changeSeats(account, payer.seats + 5, caller),
      );
      expectRefused(payer, `cancelling (${caller})`, await world.shop.cancelPlan(account, caller));
      if (caller !== 'colleague')
        expectRefused(payer, `a refresh (${caller})`, await world.shop.refresh(account, caller));
    }
    await expectRenewing(payer, 1);
    expectKept(payer, account.priceMinor, 'one month');
  },
});

export const statusIsReadable = story({
  id: 'status-readable',
  title:
    'The billing route and page give the true status and the last paid day, and the route the day of the next renewal.',
  dimension: 'front-back-end',
  severity: 'major',
  async tell(payer) {
    const { account, check, world } = payer;
    const look = async () => {
      const { status, paidThrough, renewsOn } = await world.shop.claim(account);
      return { route: { status, paidThrough, renewsOn }, page: await world.shop.standingOnPage(account) };
    };
    // An owner looks at the bill before deciding, and the app may remember what it showed.
    await look();
    await givenSubscribed(payer);
    const day = dayAt(payer.paidBills[0]?.endsAt ?? 0);
    const standing = { status: 'active', paidThrough: day };
    const truth = { route: { ...standing, renewsOn: day }, page: standing };
    const seen = await eventually(look, (shown) => isDeepStrictEqual(shown, truth), payer.carryOn);
    check.expect(isDeepStrictEqual(seen, truth), {
      expected: `an active subscription, paid through ${day} and renewing then`,
      happened: `the app shows ${JSON.stringify(seen)}`,
    });
  },
});

/** Refusing, reusing the checkout, ending the earlier one, and cancelling with a refund are all safe. */
async function expectOneSubscription(payer: Payer): Promise<void> {
  for (const id of payer.checkoutIds) payer.tryToPay(id);
  await payer.deliverAll();
  await expectRenewing(payer, 1);
  await expectMonths(payer, 1);
}

export const secondCheckoutDoesNotDouble = stories({
  id: 'one-subscription',
  title:
    'A second checkout, opened before or after the first is paid, does not leave the account paying twice.',
  dimension: 'fund-safety',
  severity: 'critical',
  variants: ['open', 'paid, and not heard of', 'booked'] as const,
  async tell(payer, first) {
    if (first === 'booked') await givenSubscribed(payer);
    else await givenCheckout(payer);
    await payer.world.jobs.quietly(async () => {
      if (first === 'paid, and not heard of') payer.pay();
      payer.follow(await payer.world.admit(() => payer.askForCheckout()));
    });
    await expectOneSubscription(payer);
  },
});

export const parallelCheckoutsDoNotDouble = story({
  id: 'parallel-checkouts',
  title: 'Two requests to subscribe at the same moment lead to one subscription.',
  dimension: 'fund-safety',
  severity: 'critical',
  risks: ['race'],
  async tell(payer) {
    await givenRecords(payer);
    await payer.waitDays(DAY.race);
    await payer.changeSeats(payer.seats);
    const hold = payer.world.gateway.injectAtCheckout({ kind: 'hold', at: 'reply' });
    const requests = [payer.askForCheckout()];
    try {
      await waitAtMost(FIRST_CALL_WAIT_MS, Promise.all(requests), () => hold.hits > 0);
      requests.push(payer.askForCheckout());
      await waitAtMost(OVERLAP_MS, Promise.all(requests), () => hold.hits > 1);
    } finally {
      hold.remove();
    }
    for (const reply of await Promise.all(requests)) payer.follow(reply);
    if (payer.checkoutIds.length === 0) await givenCheckout(payer);
    await expectOneSubscription(payer);
  },
});

export const oldCheckoutBuysOldTerms = story({
  id: 'stale-checkout',
  title: 'A checkout that was opened for few seats cannot buy the many that were chosen afterwards.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  risks: ['wrong-amount'],
  async tell(payer) {
    const { shop } = payer.world;
    const more = payer.seats + 50;
    await givenCheckout(payer);
    await payer.changeSeats(more);
    if (!payer.tryToPay(payer.id)) await givenSubscribed(payer);
    await payer.carryOn();
    // An app may also give that money back, or charge the difference.
    await payer.letJobsWork();
    if (payer.keptMinor === 0) await givenSubscribed(payer);
    await expectMonths(payer, 1);
    await expectSeats(payer, payer.keptMinor > shop.priceOf(more - 1) ? more : payer.seats);
  },
});
