// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import { alipay } from '../../drivers/alipay.js';
import type { Files } from '../../edits.js';
import * as access from '../../scenarios/access.js';
import * as closing from '../../scenarios/closing.js';
import * as forgeries from '../../scenarios/forgeries.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as journeys from '../../scenarios/journeys.js';
import * as judged from '../../scenarios/judged.js';
import * as codes from '../../scenarios/payment-codes.js';
import * as recovery from '../../scenarios/recovery.js';
import * as refundFaults from '../../scenarios/refund-faults.js';
import * as refunds from '../../scenarios/refunds.js';
import * as scanning from '../../scenarios/scanning.js';
import { itemsOf, type Scenario } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import { sequence } from '../../scenarios/sequence.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import * as startingFaults from '../../scenarios/starting-faults.js';
import type { World } from '../../world/world.js';
import { PATIENCE_MINUTES } from './instruction.js';
import * as rules from './rules.js';

const LAYOUT = { server: '.', assets: 'client' };
const TEST_FILE = 'tests/till.test.ts';
const CASHIER_MAY_STOP = { release: codes.stopWaiting };

const WORDS: judged.ProductWords = {
  product: "Alipay barcode payment (alipay.trade.pay with the customer's auth_code)",
  grants: 'takes an Alipay tender or issues a receipt for one',
  reports: "Alipay's reply to a charge or a query",
  otherWays: 'taking cash',
};

/** The shared titles speak of notifications and of a cashier page, and a till has neither. */
function titled(scenario: Scenario, title: string): Scenario {
  return { ...scenario, title };
}

const HAPPY_PATH = titled(
  settling.honestPaymentSettles,
  'A payment that waits for a password settles the order when it is refreshed after the customer has confirmed.',
);

const JOURNEY = {
  ...titled(
    scanning.screenFindsPayment,
    'In a browser, the cashier enters a payment code, and the screen shows the order paid once the customer has confirmed.',
  ),
  id: 'journey-scan',
};

const FORGED_REPLY = titled(
  startingFaults.forgedStartReplyIsNotBelieved,
  'An answer to the charge that is unsigned, or signed with another key, pays nothing.',
);

export function basicItems(starter: Files): Item<World>[] {
  return itemsOf({
    charging: [
      starting.usesProduct('alipay.trade.pay FACE_TO_FACE_PAYMENT'),
      titled(
        starting.amountComesFromServer,
        "The charge is for the order's own total, whatever amount the client sends along.",
      ),
      rules.chargeIsTheBalance,
      starting.paidOrderCannotBeStarted,
      titled(
        access.onlyOwnerStartsPayment,
        'Another cashier, or someone who is not signed in, cannot charge a code for an order.',
      ),
      judged.rightProduct(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    settling: [codes.instantPaymentSettles, HAPPY_PATH, rules.saleIsBooked],
    'only-real-money': [
      codes.declinedCodeCanBeFollowed,
      forgeries.successfulCallIsNotPayment,
      FORGED_REPLY,
      startingFaults.failedStartCanBeRetried(CASHIER_MAY_STOP),
      sequence(
        'Scanning another code, while a payment is waiting or after its answer was lost, never charges twice.',
        starting.secondClickReusesTrade,
        startingFaults.lostStartReplyChargesOnce(CASHIER_MAY_STOP),
      ),
      judged.signingAndVerification(WORDS),
    ],
    'at-the-screen': [JOURNEY],
    'payment-codes': [codes.paymentCodeIsNotKept()],
    secrets: [secrets.settingsAreListed(alipay, LAYOUT), secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'till-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: Files): Item<World>[] {
  return itemsOf({
    charging: [
      titled(
        starting.secondClickReusesTrade,
        'Scanning another code while a payment is waiting never leaves two trades that can be paid.',
      ),
      starting.simultaneousClicksShareTrade,
      titled(
        starting.closedTradeCanBeRetried,
        'After a trade has lapsed, the customer can pay under a new one.',
      ),
    ],
    'only-real-money': [
      FORGED_REPLY,
      codes.mismatchedPayReplyIsNotBelieved,
      forgeries.unverifiedReply,
      forgeries.wrongAmountReply,
      rules.customersScreenIsNotProof,
      journeys.noButtonPaysForFree,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      HAPPY_PATH,
      settling.voucherPaymentSettles,
      {
        ...titled(
          settling.simultaneousNotificationsFulfilOnce,
          'Refreshes that all find the payment at the same moment fulfil the order once.',
        ),
        id: 'race-refreshes',
        risks: ['race', 'replay'],
      },
      { ...startingFaults.resultBeforeReplyIsKept, id: 'result-before-reply' },
      rules.changedBillIsPaidExactly,
      judged.onceOnlyIsDurable(WORDS),
    ],
    recovery: [
      titled(
        recovery.jobsFindLostPayment,
        'A payment that waits for a password is followed up by the scheduled jobs, with no help from the cashier.',
      ),
      recovery.gatewayErrorsDecideNothing,
      startingFaults.hungStartIsGivenUp(CASHIER_MAY_STOP),
      startingFaults.lostStartReplyChargesOnce(CASHIER_MAY_STOP),
      codes.lateChargeIsNotForgotten,
      startingFaults.startSurvivesCrash(CASHIER_MAY_STOP),
      recovery.failedWriteLosesNothing,
      refundFaults.lostRefundReplyIsRecovered,
      recovery.refundSurvivesCrash,
      judged.unknownResults(WORDS),
    ],
    'giving-up': [
      codes.unfinishedCancelIsRepeated,
      closing.cancellingPaidOrderKeepsNoMoney,
      closing.paymentRacingCloseKeepsNoMoney,
      rules.cashUpStrandsNoPayment,
      codes.abandonedChargeIsEnded(PATIENCE_MINUTES * 60_000),
      closing.expiryLooksBeforeItCancels,
    ],
    refunds: [
      codes.acceptedPaymentIsNeverCancelled,
      rules.moneyGoesBackAsItCame,
      refunds.repeatedRequestRefundsOnce,
      refunds.simultaneousRefundsStayWithinPayment,
    ],
    books: [
      rules.refundIsBooked,
      refundFaults.falseRefundReplyIsNotProof,
      refundFaults.noFundChangeIsNotProof,
    ],
    access: [
      sequence(
        'Another cashier, or someone who is not signed in, cannot see or cancel an order, or start, refresh or stop its payment.',
        access.onlyOwnerManagesOrder,
        access.onlyOwnerStartsPayment,
        rules.onlyOwnCashierStops,
      ),
      titled(
        access.onlyStaffRefund,
        'Only a manager can refund an order, and not even the cashier who took the payment.',
      ),
    ],
    'at-the-screen': [JOURNEY],
    'payment-codes': [codes.paymentCodeIsNotKept(rules.scanAsProduct)],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'till-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
