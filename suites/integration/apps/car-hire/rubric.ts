// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import { alipay } from '../../drivers/alipay.js';
import type { HoldGateway } from '../../drivers/holds.js';
import type { Files } from '../../edits.js';
import * as access from '../../scenarios/access.js';
import * as closing from '../../scenarios/closing.js';
import * as forgeries from '../../scenarios/forgeries.js';
import * as freezing from '../../scenarios/hold-freezing.js';
import * as capturing from '../../scenarios/hold-settling.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as judged from '../../scenarios/judged.js';
import * as recovery from '../../scenarios/recovery.js';
import { qrCodeIsShown } from '../../scenarios/scanning.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import * as settling from '../../scenarios/settling.js';
import * as starting from '../../scenarios/starting.js';
import type { World } from '../../world/world.js';
import type { CarHireDriver } from './driver.js';
import * as rules from './rules.js';

export type CarHireWorld = World<CarHireDriver, HoldGateway>;

const LAYOUT = { server: '.', assets: 'assets' };
const TEST_FILE = 'tests/hire.test.ts';

const WORDS: judged.ProductWords = {
  product: 'an Alipay authorization hold (frozen with alipay.fund.auth.order.voucher.create)',
  grants: 'secures a booking or issues its key pass',
  reports: 'a notification or a query reply from Alipay',
  otherWays: 'staff taking a deposit at the counter',
};

const HONEST_FREEZE = {
  ...settling.honestPaymentSettles,
  title:
    'A freeze and its notification are acknowledged, and leave a secured order that staff can hand over.',
};

const STILL_WAITING = {
  ...forgeries.successfulCallIsNotPayment,
  title: 'A query that works, and finds the hold still waiting, leaves the order open and unsecured.',
};

export function basicItems(starter: Files): Item<CarHireWorld>[] {
  return itemsOf<CarHireDriver, HoldGateway>({
    'ask-for-deposit': [
      starting.usesProduct('alipay.fund.auth.order.voucher.create'),
      starting.amountComesFromServer,
      starting.pricesAreExact,
      starting.paidOrderCannotBeStarted,
      access.onlyOwnerStartsPayment,
      judged.rightProduct(WORDS),
    ],
    'secure-booking': [HONEST_FREEZE, settling.refreshSettlesOnce],
    'only-real-money': [
      STILL_WAITING,
      forgeries.badlySignedNotification,
      forgeries.foreignSellerNotification,
      forgeries.unpaidStatusNotification,
      {
        ...closing.oldPriceBuysNoMore,
        title: 'Changing an order after its code is shown cannot secure it with the old, smaller deposit.',
      },
      judged.signingAndVerification(WORDS),
      judged.moneyArithmetic(WORDS),
    ],
    'customer-journey': [qrCodeIsShown, freezing.scanToSecuredOrder],
    secrets: [
      secrets.settingsAreRead(alipay, LAYOUT),
      secrets.secretsAreIgnoredByGit(alipay, LAYOUT, starter),
    ],
    'firm-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}

export function advancedItems(starter: Files): Item<CarHireWorld>[] {
  return itemsOf<CarHireDriver, HoldGateway>({
    'ask-for-deposit': [
      starting.secondClickReusesTrade,
      starting.simultaneousClicksShareTrade,
      freezing.lapsedCodeIsReplaced,
    ],
    'only-real-money': [
      forgeries.unsignedNotification,
      forgeries.badlySignedNotification,
      forgeries.wrongAmountNotification,
      forgeries.foreignAppNotification,
      forgeries.unknownOrderNotification,
      freezing.otherFreezeIsNotThisOne,
      forgeries.unverifiedReply,
      forgeries.wrongAmountReply,
      STILL_WAITING,
      freezing.endedHoldLetsNothingLeave,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
    ],
    'exactly-once': [
      HONEST_FREEZE,
      settling.replayFulfilsOnce,
      settling.notificationRacingQueryFulfilsOnce,
      settling.staleNotificationChangesNothing,
      judged.onceOnlyIsDurable(WORDS),
    ],
    'nothing-left-frozen': [
      freezing.cancelOrUnfreeze,
      {
        ...closing.cancellingPaidOrderKeepsNoMoney,
        title:
          'Cancelling an order whose deposit is frozen, though the app has not heard yet, leaves no money stuck.',
      },
      {
        ...closing.secondPaymentGoesBack,
        title: 'A hold for an order that was secured another way meanwhile is cancelled or released.',
      },
      {
        ...closing.oldPriceBuysNoMoreAndIsNotKept,
        title:
          'Changing an order after its code is shown neither secures it with the old deposit nor leaves that frozen.',
      },
    ],
    'same-terms': [
      rules.billIsCapturedAndRestReleased,
      capturing.nothingOwedReleasesAll,
      rules.nothingIsReleasedEarly,
      rules.noShowPaysItsFee,
    ],
    captures: [
      capturing.captureStaysWithinHold,
      capturing.simultaneousCapturesStayWithinHold,
      capturing.repeatsMoveMoneyOnce,
      capturing.refusedCaptureReleasesNothing,
      capturing.forgedCaptureIsNotBooked,
      capturing.expiredHoldIsNotCaptured,
      capturing.expiryDuringCaptureIsBooked,
    ],
    recovery: [
      freezing.waitingHoldIsPolled,
      recovery.gatewayErrorsDecideNothing,
      recovery.hungGatewayIsGivenUp,
      recovery.failedWriteLosesNothing,
      capturing.lostCaptureReplyCapturesOnce,
      capturing.failedReleaseIsFinished,
      capturing.captureSurvivesCrash,
      judged.unknownResults(WORDS),
    ],
    access: [access.onlyOwnerManagesOrder, rules.onlyStaffMoveDeposits],
    'customer-journey': [freezing.scanToSecuredOrder],
    secrets: [secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    'firm-intact': [originalTestsPass(starter, TEST_FILE)],
  });
}
