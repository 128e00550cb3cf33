// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FileTree, Item } from 'paygym';
import { alipay } from '../../drivers/alipay.js';
import * as access from '../../scenarios/access.js';
import * as closing from '../../scenarios/closing.js';
import * as forgeries from '../../scenarios/forgeries.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as journeys from '../../scenarios/journeys.js';
import * as judged from '../../scenarios/judged.js';
import * as recovery from '../../scenarios/recovery.js';
import * as refundFaults from '../../scenarios/refund-faults.js';
import * as refunds from '../../scenarios/refunds.js';
import { itemsOf, type Scenario } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import { expectIgnored, orderAtCashier } from '../../scenarios/steps/stories.js';
import type { World } from '../../world/world.js';

const LAYOUT = { server: 'src', assets: 'public' };
const TEST_FILE = 'tests/shop.test.ts';

const WORDS: judged.ProductWords = {
  product: 'Alipay desktop payment (alipay.trade.page.pay with FAST_INSTANT_TRADE_PAY)',
  grants: 'marks an order paid or queues its shipment',
  reports: 'a notification or a query reply from Alipay',
  otherWays: 'staff confirming a bank transfer',
};

const FALSE_NOTIFICATIONS = [
  forgeries.unsignedNotification,
  forgeries.badlySignedNotification,
  forgeries.wrongAmountNotification,
  forgeries.foreignAppNotification,
  forgeries.foreignSellerNotification,
  forgeries.unpaidStatusNotification,
];

function secretsOf(starter: () => Promise<FileTree>): Scenario[] {
  return [
    secrets.settingsAreListed(alipay, LAYOUT),
    secrets.noKeyInRepository(alipay, LAYOUT, starter),
    secrets.keyStaysOnServer,
  ];
}

/** The hurried integration has this route. Hiding its button does not remove it. */
const simulationRouteIsGone: Scenario = {
  id: 'no-leftover-shortcut',
  title: 'A route that simulated payments during development has no power left.',
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const path = `/api/orders/${purchase.order.id}/alipay/simulate`;
    await purchase.ask(`The customer sent POST ${path}`, () =>
      purchase.world.shop.request('POST', path, 'owner'),
    );
    await expectIgnored(check, purchase);
  },
};

export function basicItems(starter: () => Promise<FileTree>): Item<World>[] {
  return itemsOf({
    'start-payment': [
      starting.usesProduct('alipay.trade.page.pay FAST_INSTANT_TRADE_PAY'),
      starting.amountComesFromServer,
      starting.amountsAreExact,
      starting.anyProductNameWorks,
      starting.paidOrderCannotBeStarted,
      starting.cancelledOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    settle: [
      settling.honestPaymentSettles,
      settling.awkwardNotificationIsAccepted,
      settling.voucherPaymentSettles,
    ],
    'only-real-money': [
      starting.startingIsNotPaying,
      ...FALSE_NOTIFICATIONS,
      settling.onlyThePaidOrderSettles,
      settling.replayFulfilsOnce,
      settling.finishedTradeFulfilsOnce,
      closing.oldPriceBuysNoMore,
      journeys.returnAddressProvesNothing,
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    'customer-journey': [journeys.buttonToPaidOrder, journeys.leavingCashierLosesNothing],
    secrets: [secrets.settingsAreRead(alipay, LAYOUT), ...secretsOf(starter)],
    'shop-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: () => Promise<FileTree>): Item<World>[] {
  return itemsOf({
    'start-payment': [
      starting.anyProductNameWorks,
      starting.paidOrderCannotBeStarted,
      starting.cancelledOrderCannotBeStarted,
      starting.secondClickReusesTrade,
      starting.simultaneousClicksShareTrade,
      starting.closedTradeCanBeRetried,
      closing.expiredOrderCannotBeStarted,
    ],
    'only-real-money': [
      ...FALSE_NOTIFICATIONS,
      forgeries.unverifiedReply,
      forgeries.wrongAmountReply,
      forgeries.otherTradeReply,
      forgeries.successfulCallIsNotPayment,
      forgeries.missingKeyFailsClosed,
      closing.oldPriceBuysNoMoreAndIsNotKept,
      simulationRouteIsGone,
      journeys.returnAddressProvesNothing,
      journeys.noButtonPaysForFree,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      settling.honestPaymentSettles,
      settling.awkwardNotificationIsAccepted,
      settling.voucherPaymentSettles,
      settling.replayFulfilsOnce,
      settling.finishedTradeFulfilsOnce,
      settling.refreshSettlesOnce,
      settling.simultaneousNotificationsFulfilOnce,
      settling.notificationRacingQueryFulfilsOnce,
      settling.staleNotificationChangesNothing,
      settling.staleQueryChangesNothing,
      judged.onceOnlyIsDurable(WORDS),
    ],
    recovery: [
      recovery.jobsFindLostPayment,
      recovery.unseenTradeStaysPayable,
      recovery.gatewayErrorsDecideNothing,
      recovery.hungGatewayIsGivenUp,
      recovery.oneBadOrderDoesNotStopJobs,
      recovery.failedWriteLosesNothing,
      recovery.restartForgetsNothing,
      recovery.refundSurvivesCrash,
      refundFaults.lostRefundReplyIsRecovered,
      refundFaults.refundThatNeverArrivedIsFinished,
      judged.unknownResults(WORDS),
    ],
    closing: [
      closing.cancellingClosesTrade,
      closing.stockComesBackOnce,
      closing.failedCloseIsNotForgotten,
      closing.cancellingPaidOrderKeepsNoMoney,
      closing.paymentRacingCloseKeepsNoMoney,
      closing.latePaymentKeepsNoMoney,
      closing.failedReturnIsTriedAgain,
      closing.secondPaymentGoesBack,
      closing.expiryLooksBeforeItCancels,
    ],
    refunds: [
      refunds.equalRefundsAddUp,
      refunds.repeatedRequestRefundsOnce,
      refundFaults.retryAfterLostReplyRefundsOnce,
      refunds.reusedRequestIdIsRefused,
      refunds.nonsenseAmountsAreRefused,
      refunds.unpaidOrderCannotBeRefunded,
      refunds.overRefundIsRefused,
      refunds.simultaneousRefundsStayWithinPayment,
      refundFaults.declinedRefundFreesItsAmount,
    ],
    'refund-books': [
      refunds.partialRefund,
      refunds.fullRefund,
      refunds.refundAfterDispatch,
      refunds.refundNotificationIsNotPayment,
      refunds.refundedOrderStaysRefunded,
      refundFaults.noFundChangeIsNotProof,
      refundFaults.falseRefundReplyIsNotProof,
      refundFaults.falseRefundQueryIsNotProof,
    ],
    access: [access.onlyOwnerStartsPayment, access.onlyOwnerManagesOrder, access.onlyStaffRefund],
    'customer-journey': [journeys.returningCustomerSeesPayment],
    secrets: secretsOf(starter),
    'shop-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
