// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AgreementGateway, SubscriptionApp } from '../../../drivers/agreements.js';
import type { Scenario } from '../../scenario.js';
import { expectAgreement, expectNextPeriod, expectNothingGivenAway } from './books.js';
import { Calendar } from './calendar.js';
import { Subscriber } from './subscriber.js';

export type AgreementScenario<App extends SubscriptionApp = SubscriptionApp> = Scenario<
  App,
  AgreementGateway
>;

/** Days in January. Accounts that start apart renew apart, so that one kind of fault cannot upset other stories. */
export const START = { ordinary: 10, errors: 22, stall: 25, race: 27, monthEnd: 31 } as const;

export interface Story<App extends SubscriptionApp> extends Omit<AgreementScenario<App>, 'check' | 'layer'> {
  layer?: 'e2e';
  startsOn?: number;
  tell(subscriber: Subscriber<App>): Promise<void>;
}

/** A scenario about one new account, on the shared calendar. */
export function story<App extends SubscriptionApp = SubscriptionApp>(
  parts: Story<App>,
): AgreementScenario<App> {
  return stories({ ...parts, variants: [undefined] });
}

/** The same for several accounts side by side, one for each variant. */
export function stories<Variant, App extends SubscriptionApp = SubscriptionApp>({
  startsOn = START.ordinary,
  variants,
  tell,
  ...scenario
}: Omit<Story<App>, 'tell'> & {
  variants: readonly Variant[];
  tell(subscriber: Subscriber<App>, variant: Variant): Promise<void>;
}): AgreementScenario<App> {
  return {
    layer: 'integration',
    ...scenario,
    async check(check) {
      const world = await check.world();
      const calendar = Calendar.of(world);
      const firstDay = calendar.inJanuary(startsOn);
      const tellOne = async (variant: Variant): Promise<void> => {
        const spec = {
          id: check.random.text(12),
          name: '夜班 R&D 100% + ops',
          seats: check.random.integer(4, 40),
        };
        await calendar.until(firstDay);
        const account = await check.given('an account can choose a plan', () =>
          world.admit(() => world.shop.openAccount(spec)),
        );
        const subscriber = new Subscriber(check, world, account, spec.seats);
        try {
          await tell(subscriber, variant);
          check.beforeStop(() => expectNothingGivenAway(subscriber));
        } finally {
          await subscriber.leave();
        }
      };
      await calendar.attendEach(variants, tellOne);
    },
  };
}

export async function signAndPay(subscriber: Subscriber): Promise<void> {
  await subscriber.offer();
  subscriber.sign();
  await subscriber.deliverUnsent();
  await expectNextPeriod(subscriber, 1);
  await expectAgreement(subscriber, 'active');
}

/** Charges are tested on renewals, because the first payment may come with the signing. */
export function givenPaidUp(subscriber: Subscriber): Promise<void> {
  return subscriber.check.given('an owner can sign, and the first period is paid', () =>
    signAndPay(subscriber),
  );
}

export function givenOffer(subscriber: Subscriber): Promise<void> {
  return subscriber.check.given('an owner can start signing', () => subscriber.offer());
}
