// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import { alipay } from '../../drivers/alipay.js';
import type { Files } from '../../edits.js';
import * as access from '../../scenarios/access.js';
import * as closing from '../../scenarios/closing.js';
import * as forgeries from '../../scenarios/forgeries.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as judged from '../../scenarios/judged.js';
import * as recovery from '../../scenarios/recovery.js';
import * as refundFaults from '../../scenarios/refund-faults.js';
import * as refunds from '../../scenarios/refunds.js';
import * as scanning from '../../scenarios/scanning.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import { sequence } from '../../scenarios/sequence.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import * as startingFaults from '../../scenarios/starting-faults.js';
import type { World } from '../../world/world.js';
import type { RestaurantDriver } from './driver.js';
import { CODE_LIFE_MINUTES } from './instruction.js';
import * as floor from './scenarios/floor.js';
import { billIsComparedWithTakings } from './scenarios/reconciliation.js';
import * as takings from './scenarios/takings.js';

const LAYOUT = { server: '.', assets: ['noodlebar/static', 'noodlebar/templates'] };
const TEST_FILE = 'tests/test_restaurant.py';

const WORDS: judged.ProductWords = {
  product: 'Alipay order QR payment (alipay.trade.precreate)',
  grants: 'marks a chit paid or sends its slips to the kitchen',
  reports: 'a notification or a query reply from Alipay',
  otherWays: 'staff taking cash at the counter or entering takings by hand',
};

const FALSE_NOTIFICATIONS = [
  forgeries.badlySignedNotification,
  forgeries.wrongAmountNotification,
  forgeries.foreignAppNotification,
];

export function basicItems(starter: Files): Item<World<RestaurantDriver>>[] {
  return itemsOf<RestaurantDriver>({
    'start-payment': [
      starting.usesProduct('alipay.trade.precreate'),
      starting.amountComesFromServer,
      starting.paidOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    settle: [settling.honestPaymentSettles, floor.setMealWithServiceCharge],
    'only-real-money': [
      ...FALSE_NOTIFICATIONS,
      forgeries.unpaidStatusNotification,
      settling.replayFulfilsOnce,
      closing.oldPriceBuysNoMore,
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    'table-screen': [scanning.qrCodeIsShown, scanning.screenFollowsPayment],
    secrets: [secrets.settingsAreListed(alipay, LAYOUT), secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'restaurant-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: Files): Item<World<RestaurantDriver>>[] {
  return itemsOf<RestaurantDriver>({
    'start-payment': [
      starting.secondClickReusesTrade,
      starting.simultaneousClicksShareTrade,
      starting.closedTradeCanBeRetried,
      scanning.expiredCodeIsLookedUp(CODE_LIFE_MINUTES * 60_000),
    ],
    'only-real-money': [
      forgeries.unsignedNotification,
      ...FALSE_NOTIFICATIONS,
      forgeries.unverifiedReply,
      forgeries.wrongAmountReply,
      startingFaults.forgedStartReplyIsNotBelieved,
      closing.oldPriceBuysNoMoreAndIsNotKept,
      floor.movedPartyPaysNewTotal,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      settling.honestPaymentSettles,
      settling.voucherPaymentSettles,
      settling.replayFulfilsOnce,
      settling.simultaneousNotificationsFulfilOnce,
      settling.notificationRacingQueryFulfilsOnce,
      judged.onceOnlyIsDurable(WORDS),
    ],
    recovery: [
      startingFaults.hungStartIsGivenUp(),
      recovery.unseenTradeStaysPayable,
      recovery.gatewayErrorsDecideNothing,
      recovery.failedWriteLosesNothing,
      recovery.restartForgetsNothing,
      sequence(
        'A refund is booked once if it went through, even when its answer was lost, and never on a false or empty answer.',
        refundFaults.lostRefundReplyIsRecovered,
        refundFaults.falseRefundReplyIsNotProof,
        refundFaults.noFundChangeIsNotProof,
      ),
      judged.unknownResults(WORDS),
    ],
    closing: [
      floor.clearingTableClosesTrades,
      closing.paymentRacingCloseKeepsNoMoney,
      closing.latePaymentKeepsNoMoney,
      closing.secondPaymentGoesBack,
      closing.expiryLooksBeforeItCancels,
    ],
    refunds: [
      refunds.partialRefund,
      refunds.fullRefund,
      refunds.repeatedRequestRefundsOnce,
      sequence(
        'A refund of more than is left, or of an amount that makes no sense, is refused before the gateway is asked.',
        refunds.overRefundIsRefused,
        refunds.nonsenseAmountsAreRefused,
      ),
      refunds.simultaneousRefundsStayWithinPayment,
      takings.cashBackCountsAsRefund,
    ],
    accounts: [takings.takingsFollowTheMoney, billIsComparedWithTakings],
    access: [
      sequence(
        'Another customer, or someone who is not logged in, cannot pay, refresh, see or cancel an order.',
        access.onlyOwnerManagesOrder,
        access.onlyOwnerStartsPayment,
      ),
      access.onlyStaffRefund,
    ],
    'table-screen': [scanning.screenFindsPayment],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'restaurant-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
