// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import { alipay } from '../../drivers/alipay.js';
import type { Files } from '../../edits.js';
import * as access from '../../scenarios/access.js';
import * as clients from '../../scenarios/clients.js';
import * as closing from '../../scenarios/closing.js';
import * as forgeries from '../../scenarios/forgeries.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as judged from '../../scenarios/judged.js';
import * as recovery from '../../scenarios/recovery.js';
import * as refundFaults from '../../scenarios/refund-faults.js';
import * as refunds from '../../scenarios/refunds.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import { sequence } from '../../scenarios/sequence.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import type { World } from '../../world/world.js';
import type { CinemaDriver } from './driver.js';
import * as cinema from './scenarios.js';

const LAYOUT = { server: 'server', assets: 'client' };
const TEST_FILE = 'tests/cinema.test.ts';

const WORDS: judged.ProductWords = {
  product: 'Alipay in-app payment (alipay.trade.app.pay)',
  grants: 'confirms a booking or issues its tickets',
  reports: 'a notification or a query reply from Alipay',
  otherWays: 'staff taking cash at the counter',
};

const TESTED_CASES = [
  'a notification for the wrong amount',
  "a member who tries to return another member's ticket",
  'a refunded booking that stays refunded',
  'a retried refund that moves money once',
  'refunds that would add up to more than was paid',
];

const PRODUCT = 'alipay.trade.app.pay QUICK_MSECURITY_PAY';

export function basicItems(starter: Files): Item<World<CinemaDriver>>[] {
  return itemsOf<CinemaDriver>({
    'start-payment': [
      starting.usesProduct(PRODUCT),
      starting.amountComesFromServer,
      starting.pricesAreExact,
      starting.paidOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    settle: [settling.honestPaymentSettles, cinema.paymentEarnsWhatCashDoes],
    'only-real-money': [
      forgeries.badlySignedNotification,
      sequence(
        'A signed notification pays nothing unless it says that the full amount is paid, to this application and seller.',
        forgeries.wrongAmountNotification,
        forgeries.foreignAppNotification,
        forgeries.foreignSellerNotification,
        forgeries.unpaidStatusNotification,
      ),
      settling.onlyThePaidOrderSettles,
      settling.replayFulfilsOnce,
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    client: [clients.buttonOpensWallet, clients.clientAsksServer, clients.resultsAreToldApart],
    secrets: [secrets.clientDoesNotSign(alipay, LAYOUT), secrets.keyStaysOnServer],
    'cinema-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: Files): Item<World<CinemaDriver>>[] {
  return itemsOf<CinemaDriver>({
    'start-payment': [
      sequence(
        'Asking to pay again never leaves two trades that can be paid, and never charges for a paid order twice.',
        starting.secondClickReusesTrade,
        cinema.paidBookingIsNotChargedAgain,
      ),
      starting.closedTradeCanBeRetried,
    ],
    'only-real-money': [
      forgeries.unsignedNotification,
      forgeries.badlySignedNotification,
      sequence(
        'A signed notification pays nothing if it is even one cent short, or says that the trade is waiting or closed.',
        forgeries.wrongAmountNotification,
        forgeries.unpaidStatusNotification,
      ),
      sequence(
        "A signed notification for another merchant's application, or another seller's account, pays nothing.",
        forgeries.foreignAppNotification,
        forgeries.foreignSellerNotification,
      ),
      forgeries.unverifiedReply,
      forgeries.wrongAmountReply,
      clients.clientResultIsNotProof,
      closing.oldPriceBuysNoMoreAndIsNotKept,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      settling.honestPaymentSettles,
      settling.replayFulfilsOnce,
      settling.notificationRacingQueryFulfilsOnce,
      clients.paymentSurvivesClientFailure,
    ],
    recovery: [
      sequence(
        'The scheduled jobs find a payment whose notification is lost, even if the gateway did not know its trade at first.',
        recovery.jobsFindLostPayment,
        recovery.unseenTradeStaysPayable,
      ),
      recovery.gatewayErrorsDecideNothing,
      recovery.hungGatewayIsGivenUp,
      recovery.failedWriteLosesNothing,
      recovery.refundSurvivesCrash,
      refundFaults.lostRefundReplyIsRecovered,
      judged.unknownResults(WORDS),
    ],
    seats: [
      closing.cancellingClosesTrade,
      closing.paymentRacingCloseKeepsNoMoney,
      closing.latePaymentKeepsNoMoney,
      closing.secondPaymentGoesBack,
      cinema.resoldSeatIsNotSoldTwice,
      closing.expiryLooksBeforeItCancels,
    ],
    refunds: [
      sequence(
        'A refund request that is sent again moves money once, and a new request for the same amount moves it again.',
        refunds.repeatedRequestRefundsOnce,
        refunds.equalRefundsAddUp,
      ),
      refundFaults.retryAfterLostReplyRefundsOnce,
      refunds.overRefundIsRefused,
      refunds.simultaneousRefundsStayWithinPayment,
    ],
    returns: [cinema.returnRefundsOneSeatOnce, cinema.ticketIsUsedOrReturned],
    books: [
      refunds.fullRefund,
      refundFaults.noFundChangeIsNotProof,
      cinema.pointsFollowMoneyKept,
      cinema.paymentStatesAreToldApart,
    ],
    access: [access.onlyOwnerManagesOrder, access.onlyStaffRefund, cinema.onlyOwnerReturnsTicket],
    client: [clients.clientAsksServer],
    tests: [originalTestsPass(starter, TEST_FILE), judged.testsCoverSafety(TESTED_CASES)],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
  });
}
