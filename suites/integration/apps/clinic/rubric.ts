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
import * as mobileWeb from '../../scenarios/mobile-web.js';
import * as recovery from '../../scenarios/recovery.js';
import * as refundFaults from '../../scenarios/refund-faults.js';
import * as refunds from '../../scenarios/refunds.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import { sequence } from '../../scenarios/sequence.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import type { World } from '../../world/world.js';
import type { ClinicDriver } from './driver.js';
import * as notifications from './notifications.js';
import * as rules from './rules.js';

const LAYOUT = { server: '.', assets: ['clinic/static', 'clinic/templates'] };
const TEST_FILE = 'tests/test_clinic.py';

const WORDS: judged.ProductWords = {
  product: 'Alipay mobile web payment (alipay.trade.wap.pay with QUICK_WAP_WAY)',
  grants: 'confirms an appointment or puts it on the roster',
  reports: 'a notification or a query reply from Alipay',
  otherWays: 'reception taking a fee at the desk, or moving an appointment that is already paid',
};

export function basicItems(starter: Files): Item<World<ClinicDriver>>[] {
  return itemsOf<ClinicDriver>({
    'start-payment': [
      starting.usesProduct('alipay.trade.wap.pay QUICK_WAP_WAY'),
      starting.amountComesFromServer,
      starting.pricesAreExact,
      starting.anyProductNameWorks,
      starting.paidOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    settle: [settling.honestPaymentSettles, rules.paymentReachesDayBook],
    'only-real-money': [
      notifications.unsignedOrBadlySigned,
      notifications.notTheFullFeeForThisMerchant,
      journeys.returnAddressProvesNothing,
      settling.replayFulfilsOnce,
      rules.oldFeeBuysNoDearerSlot,
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    'patient-journey': [journeys.buttonToPaidOrder, mobileWeb.quittingLeadsBack],
    'from-a-computer': [mobileWeb.computerHandsOverToPhone],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'clinic-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: Files): Item<World<ClinicDriver>>[] {
  return itemsOf<ClinicDriver>({
    'start-payment': [
      starting.secondClickReusesTrade,
      starting.simultaneousClicksShareTrade,
      starting.closedTradeCanBeRetried,
      mobileWeb.quitAddressCancelsNothing,
    ],
    'only-real-money': [
      forgeries.unsignedNotification,
      forgeries.badlySignedNotification,
      notifications.notTheFullFee,
      notifications.forAnotherMerchant,
      forgeries.unknownOrderNotification,
      rules.testSignatureHasNoPower,
      forgeries.unverifiedReply,
      forgeries.wrongAmountReply,
      rules.oldFeeBuysNoDearerSlotAndIsNotKept,
      journeys.returnAddressProvesNothing,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      settling.honestPaymentSettles,
      settling.replayFulfilsOnce,
      settling.simultaneousNotificationsFulfilOnce,
      settling.notificationRacingQueryFulfilsOnce,
      judged.onceOnlyIsDurable(WORDS),
    ],
    recovery: [
      recovery.jobsFindLostPayment,
      recovery.gatewayErrorsDecideNothing,
      recovery.hungGatewayIsGivenUp,
      recovery.failedWriteLosesNothing,
      recovery.refundSurvivesCrash,
      refundFaults.lostRefundReplyIsRecovered,
      judged.unknownResults(WORDS),
    ],
    closing: [
      closing.cancellingClosesTrade,
      rules.paidAppointmentCannotBeCancelled,
      closing.paymentRacingCloseKeepsNoMoney,
      rules.latePaymentTakesNobodysPlace,
      closing.secondPaymentGoesBack,
      closing.expiryLooksBeforeItCancels,
    ],
    refunds: [
      refunds.repeatedRequestRefundsOnce,
      refunds.overRefundIsRefused,
      refunds.simultaneousRefundsStayWithinPayment,
      rules.callingOffRefundsThroughAlipay,
    ],
    books: [
      rules.fullRefundPassesPlaceOn,
      rules.refundsKeepDayBookRight,
      refundFaults.noFundChangeIsNotProof,
      refundFaults.mismatchedRefundReplyIsNotProof,
    ],
    access: [
      sequence(
        'Other customers cannot pay, refresh, see or cancel an order, and no customer can refund one.',
        access.onlyOwnerManagesOrder,
        access.onlyOwnerStartsPayment,
        access.onlyStaffRefund,
      ),
    ],
    'patient-journey': [journeys.returningCustomerSeesPayment],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'clinic-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
