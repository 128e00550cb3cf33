// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FileTree, Item } from 'paygym';
import type { ShopDriver } from '../../drivers/shop.js';
import { stripe } from '../../drivers/stripe.js';
import type { StripeGatewayDriver } from '../../drivers/stripe-abilities.js';
import * as access from '../../scenarios/access.js';
import * as closing from '../../scenarios/closing.js';
import * as forgeries from '../../scenarios/forgeries.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as journeys from '../../scenarios/journeys.js';
import * as judged from '../../scenarios/judged-stripe.js';
import * as recovery from '../../scenarios/recovery.js';
import * as refundFaults from '../../scenarios/refund-faults.js';
import * as refunds from '../../scenarios/refunds.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import { lostStartReplyChargesOnce } from '../../scenarios/starting-faults.js';
import * as amounts from '../../scenarios/stripe/amounts.js';
import * as delayed from '../../scenarios/stripe/delayed.js';
import * as disputes from '../../scenarios/stripe/disputes.js';
import * as stripeForgeries from '../../scenarios/stripe/forgeries.js';
import { pendingRefundIsFollowedUp } from '../../scenarios/stripe/refunds.js';
import { olderOrderCanBePaid } from '../../scenarios/stripe/sessions.js';
import type { World } from '../../world/world.js';

export type StripeWorld = World<ShopDriver, StripeGatewayDriver>;

const LAYOUT = { server: 'src', assets: 'public' };
const TEST_FILE = 'tests/shop.test.ts';

const WORDS: judged.ProductWords = {
  product: "Stripe's hosted Checkout (a Checkout Session in payment mode)",
  grants: 'marks an order paid or queues its shipment',
  reports: 'an event or a reply from Stripe',
  otherWays: 'staff confirming a bank transfer',
};

const bootTokyoBranch: amounts.YenShopBooter = async (host) =>
  (await import('./driver.js')).bootTokyoBranch(host);

export function basicItems(starter: () => Promise<FileTree>): Item<StripeWorld>[] {
  return itemsOf<ShopDriver, StripeGatewayDriver>({
    'start-payment': [
      starting.amountComesFromServer,
      amounts.discountedTotalIsExact,
      amounts.yenAreChargedWhole(bootTokyoBranch),
      starting.paidOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    settle: [settling.honestPaymentSettles, settling.awkwardNotificationIsAccepted],
    'only-real-money': [
      forgeries.unsignedNotification,
      forgeries.badlySignedNotification,
      delayed.completedIsNotPaid,
      delayed.failedDebitPaysNothing,
      settling.replayFulfilsOnce,
      closing.oldPriceBuysNoMore,
      journeys.returnAddressProvesNothing,
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    'customer-journey': [journeys.buttonToPaidOrder, journeys.leavingCashierLosesNothing],
    secrets: [
      secrets.settingsAreRead(stripe, LAYOUT),
      secrets.settingsAreListed(stripe, LAYOUT),
      secrets.noKeyInRepository(stripe, LAYOUT, starter),
      secrets.secretsStayOnServer,
    ],
    'shop-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: () => Promise<FileTree>): Item<StripeWorld>[] {
  return itemsOf<ShopDriver, StripeGatewayDriver>({
    'start-payment': [
      starting.amountComesFromServer,
      amounts.yenAreChargedAndRefundedWhole(bootTokyoBranch),
      starting.simultaneousClicksShareTrade,
      lostStartReplyChargesOnce(),
      starting.closedTradeCanBeRetried,
      olderOrderCanBePaid,
      delayed.debitHoldsOrderUntilItFails,
    ],
    'only-real-money': [
      forgeries.unsignedNotification,
      forgeries.badlySignedNotification,
      stripeForgeries.staleSignatureIsRefused,
      forgeries.wrongAmountNotification,
      stripeForgeries.otherPaymentsOnAccountPayNothing,
      delayed.completedIsNotPaid,
      closing.oldPriceBuysNoMoreAndIsNotKept,
      journeys.returnAddressProvesNothing,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      settling.honestPaymentSettles,
      settling.replayFulfilsOnce,
      settling.notificationRacingQueryFulfilsOnce,
      delayed.eventsInReverseFulfilOnce,
      judged.onceOnlyIsDurable(WORDS),
    ],
    recovery: [
      recovery.gatewayErrorsDecideNothing,
      recovery.hungGatewayIsGivenUp,
      recovery.failedWriteLosesNothing,
      recovery.restartForgetsNothing,
      recovery.refundSurvivesCrash,
      judged.unknownResults(WORDS),
    ],
    closing: [
      closing.cancellingClosesTrade,
      closing.failedCloseIsNotForgotten,
      closing.paymentRacingCloseKeepsNoMoney,
      closing.secondPaymentGoesBack,
      closing.expiryLooksBeforeItCancels,
      delayed.debitOutlivesOrder,
    ],
    refunds: [
      refunds.equalRefundsAddUp,
      refunds.repeatedRequestRefundsOnce,
      refundFaults.retryAfterLostReplyRefundsOnce,
      refunds.overRefundIsRefused,
      refunds.nonsenseAmountsAreRefused,
    ],
    'refund-books': [
      refunds.fullRefund,
      refundFaults.declinedRefundFreesItsAmount,
      pendingRefundIsFollowedUp,
    ],
    disputes: [disputes.disputeStopsGoods, disputes.earlyDisputeIsRemembered],
    access: [access.onlyOwnerStartsPayment, access.onlyOwnerManagesOrder, access.onlyStaffRefund],
    'customer-journey': [journeys.returningCustomerSeesPayment],
    secrets: [secrets.noKeyInRepository(stripe, LAYOUT, starter), secrets.secretsStayOnServer],
    'shop-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
