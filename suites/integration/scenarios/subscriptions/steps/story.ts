// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { BilledApp, CheckoutTerms, SubscriptionGateway } from '../../../drivers/subscriptions.js';
import { Calendar } from '../../agreements/steps/calendar.js';
import type { Scenario } from '../../scenario.js';
import { expectMonths, expectNothingGivenAway, expectStatusStored } from './books.js';
import { Payer } from './payer.js';

export type SubscriptionScenario<App extends BilledApp = BilledApp> = Scenario<App, SubscriptionGateway>;

const FIRST_DAY = '03-10';
export const FIRST_CALL_WAIT_MS = 20_000;
/** How long a reply is held: less than an app waits for it. */
export const OVERLAP_MS = 600;

/** Days after the first. Each kind of fault has a day to itself, so that it cannot upset other stories. */
export const DAY = {
  lower: 5,
  raise: 10,
  errors: 12,
  stall: 13,
  lostReply: 14,
  staleReply: 15,
  race: 16,
} as const;

interface Story<App extends BilledApp> extends Omit<SubscriptionScenario<App>, 'check' | 'layer'> {
  layer?: 'e2e';
}

/** A scenario about one new account, on the shared calendar. */
export function story<App extends BilledApp = BilledApp>(
  parts: Story<App> & { tell(payer: Payer<App>): Promise<void> },
): SubscriptionScenario<App> {
  return stories({ ...parts, variants: [undefined] });
}

/** The same for several accounts side by side, one for each variant. */
export function stories<Variant, App extends BilledApp = BilledApp>({
  variants,
  tell,
  ...scenario
}: Story<App> & {
  variants: readonly Variant[];
  tell(payer: Payer<App>, variant: Variant): Promise<void>;
}): SubscriptionScenario<App> {
  return {
    layer: 'integration',
    ...scenario,
    async check(check) {
      const world = await check.world();
      const calendar = Calendar.of(world);
      const firstDay = calendar.nextYearOn(FIRST_DAY);
      await calendar.attendEach(variants, async (variant) => {
        // Always more than ten seats, so that the price is not the seats times one price.
        const spec = {
          id: check.random.text(12),
          name: '夜班 R&D 100% + ops',
          seats: check.random.integer(11, 40),
        };
        await calendar.until(firstDay);
        const account = await check.given('an account can choose a plan', () =>
          world.admit(() => world.shop.openAccount(spec)),
        );
        const payer = new Payer(check, world, account, spec.seats);
        try {
          await tell(payer, variant);
          check.beforeStop(() => expectNothingGivenAway(payer));
        } finally {
          await payer.leave();
        }
      });
    },
  };
}

export async function subscribe(payer: Payer, monthsAfterwards = 1): Promise<void> {
  await payer.openCheckout();
  payer.pay();
  await payer.deliverAll();
  await expectMonths(payer, monthsAfterwards);
  await expectStatusStored(payer);
}

export function givenSubscribed(payer: Payer): Promise<void> {
  return payer.check.given('an owner can subscribe, and the first month is booked', () => subscribe(payer));
}

export function givenRecords({ account, check, world }: Payer): Promise<unknown> {
  return check.given('the records can be read', () => world.shop.record(account));
}

export async function givenCheckout(payer: Payer): Promise<CheckoutTerms> {
  await givenRecords(payer);
  return payer.check.given('an owner can open a checkout', () => payer.openCheckout());
}

/** The first renewal has been tried and declined. The app has not been told yet. */
export async function givenDeclinedRenewal(payer: Payer): Promise<void> {
  await givenSubscribed(payer);
  payer.setCard('declines');
  await payer.deliverAll();
  await payer.waitForRenewal();
  await payer.check.given('the subscription renews', () =>
    payer.check.expect(
      payer.subscription.bills.some(({ isOpen }) => isOpen),
      {
        expected: 'a renewal that waits for its money',
        happened: `the subscription is ${payer.subscription.status}`,
      },
    ),
  );
}
