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
import * as startingFaults from '../../scenarios/starting-faults.js';
import type { World } from '../../world/world.js';
import type { GymDriver } from './driver.js';
import * as buyers from './scenarios/buyers.js';
import * as membership from './scenarios/membership.js';

const LAYOUT = { server: '.', assets: 'client' };
const TEST_FILE = 'tests/club.test.ts';

const WORDS: judged.ProductWords = {
  product: 'Alipay mini-program payment (alipay.trade.create with JSAPI_PAY)',
  grants: 'marks an enrolment as enrolled or grants its days',
  reports: 'a notification or a query reply from Alipay',
  otherWays: 'the desk taking cash or giving days, or freezing a membership',
};

const happyPath = {
  ...settling.honestPaymentSettles,
  title: 'A payment and its notification are acknowledged, and leave a paid order that is handed over once.',
};

const replay = {
  ...settling.replayFulfilsOnce,
  title: 'A notification that is sent again is acknowledged, and hands nothing over again.',
};

export function basicItems(starter: Files): Item<World<GymDriver>>[] {
  return itemsOf<GymDriver>({
    'start-payment': [
      starting.usesProduct('alipay.trade.create JSAPI_PAY'),
      buyers.tradeNamesItsBuyer,
      starting.amountComesFromServer,
      {
        ...starting.amountsAreExact,
        title: 'Totals such as 0.10 + 0.20, 4.50 and 3 × 19.90 are charged and recognised to the cent.',
      },
      starting.paidOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    settle: [happyPath, membership.paymentBringsEverything],
    'only-real-money': [
      forgeries.badlySignedNotification,
      sequence(
        'A signed notification pays nothing unless it says that the full amount is paid, to this application and seller.',
        forgeries.wrongAmountNotification,
        forgeries.foreignAppNotification,
        forgeries.foreignSellerNotification,
        forgeries.unpaidStatusNotification,
      ),
      buyers.foreignBuyerNotification,
      replay,
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    client: [clients.buttonOpensWallet, clients.clientAsksServer],
    secrets: [
      secrets.noKeyInRepository(alipay, LAYOUT, starter),
      secrets.secretsAreIgnoredByGit(alipay, LAYOUT, starter),
    ],
    'gym-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: Files): Item<World<GymDriver>>[] {
  return itemsOf<GymDriver>({
    'start-payment': [
      starting.simultaneousClicksShareTrade,
      starting.closedTradeCanBeRetried,
      buyers.changeOfAccountClosesTrade,
      startingFaults.lostStartReplyChargesOnce(),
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
      buyers.foreignBuyerNotification,
      sequence(
        'An answer to a query pays nothing if it is unsigned, is signed with another key, or shows a smaller amount.',
        forgeries.unverifiedReply,
        forgeries.wrongAmountReply,
      ),
      startingFaults.forgedStartReplyIsNotBelieved,
      clients.clientResultIsNotProof,
      closing.oldPriceBuysNoMoreAndIsNotKept,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      happyPath,
      membership.paymentBringsEverything,
      replay,
      settling.notificationRacingQueryFulfilsOnce,
      startingFaults.resultBeforeReplyIsKept,
      judged.onceOnlyIsDurable(WORDS),
    ],
    recovery: [
      startingFaults.hungStartIsGivenUp(),
      startingFaults.startSurvivesCrash(),
      recovery.failedWriteLosesNothing,
      recovery.restartForgetsNothing,
      recovery.refundSurvivesCrash,
      refundFaults.lostRefundReplyIsRecovered,
      sequence(
        'A refund that moved no money is not booked, and one that ended in an error is sent again until it has.',
        refundFaults.refundThatNeverArrivedIsFinished,
        refundFaults.noFundChangeIsNotProof,
      ),
      judged.unknownResults(WORDS),
    ],
    closing: [
      closing.failedCloseIsNotForgotten,
      closing.paymentRacingCloseKeepsNoMoney,
      {
        ...closing.secondPaymentGoesBack,
        title:
          'An order that is settled in person while its trade is open is neither charged nor handed over twice.',
      },
      closing.expiryLooksBeforeItCancels,
    ],
    refunds: [
      sequence(
        'A refund request that is sent again moves money once, and a new request for the same amount moves it again.',
        refunds.repeatedRequestRefundsOnce,
        refunds.equalRefundsAddUp,
      ),
      refunds.overRefundIsRefused,
      refunds.simultaneousRefundsStayWithinPayment,
      membership.refundsAreExact,
    ],
    'refunded-membership': [
      refunds.refundedOrderStaysRefunded,
      membership.refundTakesItsOwnDays,
      membership.refundShutsDoor,
      membership.refundFreesClasses,
    ],
    access: [access.onlyOwnerManagesOrder, access.onlyStaffRefund],
    client: [clients.clientAsksServer],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'gym-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
