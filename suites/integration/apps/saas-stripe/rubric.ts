// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import { stripe } from '../../drivers/stripe.js';
import type { SubscriptionGateway } from '../../drivers/subscriptions.js';
import type { Files } from '../../edits.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as judged from '../../scenarios/judged-stripe.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import * as cancelling from '../../scenarios/subscriptions/cancelling.js';
import * as events from '../../scenarios/subscriptions/events.js';
import { buttonToPaidMonth } from '../../scenarios/subscriptions/journey.js';
import * as recovery from '../../scenarios/subscriptions/recovery.js';
import * as renewing from '../../scenarios/subscriptions/renewing.js';
import * as seats from '../../scenarios/subscriptions/seats.js';
import * as subscribing from '../../scenarios/subscriptions/subscribing.js';
import type { World } from '../../world/world.js';
import type { CardBillingDriver } from './driver.js';
import * as plans from './plans.js';
import * as rules from './rules.js';

type Items = Item<World<CardBillingDriver, SubscriptionGateway>>[];

const LAYOUT = { server: '.', assets: 'web' };
const TEST_FILES = ['tests/nightbell.test.ts', 'tests/calendar.test.ts'] as const;

const WORDS: judged.ProductWords = {
  product: 'Stripe Billing (a Checkout Session in subscription mode, whose subscription Stripe renews)',
  grants: 'marks an invoice paid, adds a paid period or raises its seats',
  reports: 'a webhook event or a reply from Stripe',
  otherWays: 'staff recording a bank transfer, or an invoice that credit covers in full',
};

export function basicItems(starter: Files): Items {
  return itemsOf<CardBillingDriver, SubscriptionGateway>({
    subscribing: [
      subscribing.checkoutBuysFirstMonth,
      subscribing.termsAreThePrice,
      subscribing.onlyOwnerSubscribes,
      judged.rightProduct(WORDS),
    ],
    'only-real-money': [
      renewing.renewalBuysNextMonth,
      renewing.declinedRenewalBuysNothing,
      subscribing.returningIsNotPaying,
      events.repeatsChangeNothing,
      judged.noSuccessShortcut(WORDS),
    ],
    events: [
      events.genuineEventsAreAcknowledged,
      events.createdAfterUpdated,
      events.unsignedEvent,
      judged.signingAndVerification(WORDS),
    ],
    changing: [seats.fewerSeatsHoldFromNextMonth, plans.cheaperPlanHoldsFromNextMonth, renewing.ownerCancels],
    'one-way-to-pay': [rules.noTransferIsAskedFor],
    status: [subscribing.statusIsReadable, buttonToPaidMonth],
    secrets: [secrets.settingsAreListed(stripe, LAYOUT), secrets.noKeyInRepository(stripe, LAYOUT, starter)],
    intact: [originalTestsPass(starter, ...TEST_FILES)],
  });
}

export function advancedItems(starter: Files): Items {
  return itemsOf<CardBillingDriver, SubscriptionGateway>({
    subscribing: [
      subscribing.checkoutBuysFirstMonth,
      subscribing.termsAreThePrice,
      subscribing.secondCheckoutDoesNotDouble,
      subscribing.parallelCheckoutsDoNotDouble,
      renewing.canSubscribeAgain,
      rules.creditIsKept,
      rules.transferDuringCheckout,
    ],
    'only-real-money': [
      renewing.renewalBuysNextMonth,
      renewing.declinedRenewalBuysNothing,
      renewing.lateRenewalBuysItsOwnMonth,
      subscribing.returningIsNotPaying,
      subscribing.oldCheckoutBuysOldTerms,
      events.repeatsChangeNothing,
      events.otherInstallationsNews,
      judged.noSuccessShortcut(WORDS),
      judged.onceOnlyIsDurable(WORDS),
    ],
    events: [
      events.genuineEventsAreAcknowledged,
      events.createdAfterUpdated,
      events.oldNewsDoesNotRevive,
      events.unsignedEvent,
      events.badlySignedEvent,
      judged.signingAndVerification(WORDS),
    ],
    changing: [
      seats.moreSeatsAreProrated,
      seats.declinedSeatsAreNotGiven,
      seats.paidSeatsAreNotChargedAgain,
      seats.fewerSeatsHoldFromNextMonth,
      plans.priceDecidesWhenPlanHolds,
    ],
    ending: [
      renewing.ownerCancels,
      renewing.cancellingStopsRetries,
      cancelling.cancellingEndsCheckout,
      cancelling.cancellingStopsDraftRenewal,
    ],
    'one-way-to-pay': [rules.noTransferIsAskedFor],
    recovery: [
      recovery.lostEventsAreMadeUpFor,
      recovery.failedCancellingIsNotForgotten,
      recovery.hungCallIsGivenUp,
      recovery.lostReplyIsRecovered,
      recovery.failedWriteLosesNothing,
      recovery.checkoutSurvivesCrash,
    ],
    access: [subscribing.onlyOwnerManages],
    status: [subscribing.statusIsReadable, buttonToPaidMonth],
    secrets: [
      secrets.noKeyInRepository(stripe, LAYOUT, starter),
      secrets.secretsAreIgnoredByGit(stripe, LAYOUT, starter),
    ],
    intact: [rules.refusedChangeIsNotBilled, originalTestsPass(starter, ...TEST_FILES)],
  });
}
