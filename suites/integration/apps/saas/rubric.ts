// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import type { AgreementGateway } from '../../drivers/agreements.js';
import { alipay } from '../../drivers/alipay.js';
import type { Files } from '../../edits.js';
import * as charging from '../../scenarios/agreements/charging.js';
import * as ending from '../../scenarios/agreements/ending.js';
import * as forgeries from '../../scenarios/agreements/forgeries.js';
import { buttonToPaidPeriod } from '../../scenarios/agreements/journey.js';
import * as recovery from '../../scenarios/agreements/recovery.js';
import * as signing from '../../scenarios/agreements/signing.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as judged from '../../scenarios/judged.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import type { World } from '../../world/world.js';
import type { NightbellDriver } from './driver.js';
import { MAX_TRIES } from './instruction.js';
import * as rules from './rules.js';

type Items = Item<World<NightbellDriver, AgreementGateway>>[];

const LAYOUT = { server: '.', assets: 'web' };
const TEST_FILES = ['tests/nightbell.test.ts', 'tests/calendar.test.ts'] as const;

const WORDS: judged.ProductWords = {
  product:
    'Alipay recurring charges (an agreement signed through alipay.user.agreement.page.sign, or through ' +
    'alipay.trade.app.pay with agreement_sign_params, and charged through alipay.trade.pay with agreement_params)',
  grants: 'marks an invoice paid or adds a paid period',
  reports: 'a notification, a charge reply or a query reply from Alipay',
  otherWays: 'staff recording a bank transfer, or an invoice that credit covers in full',
};

export function basicItems(starter: Files): Items {
  return itemsOf<NightbellDriver, AgreementGateway>({
    signing: [
      signing.termsAreThePrice,
      signing.agreementIsStored,
      signing.onlyOwnerSigns,
      forgeries.falseSigning,
      judged.rightProduct(WORDS),
    ],
    charging: [
      signing.signingBuysFirstPeriod,
      charging.renewalUsesProduct('alipay.trade.pay GENERAL_WITHHOLDING', 'alipay.trade.pay CYCLE_PAY_AUTH'),
      rules.creditLowersCharge,
      judged.moneyArithmetic(WORDS),
    ],
    'only-real-money': [
      charging.acceptedIsNotPaid,
      charging.declinedChargeBuysNothing,
      charging.oldNewsChangesNothing,
      forgeries.unsignedCharge,
      forgeries.wrongAmountCharge,
      judged.signingAndVerification(WORDS),
    ],
    status: [signing.statusIsReadable, buttonToPaidPeriod],
    secrets: [secrets.settingsAreListed(alipay, LAYOUT), secrets.noKeyInRepository(alipay, LAYOUT, starter)],
    intact: [originalTestsPass(starter, ...TEST_FILES)],
  });
}

export function advancedItems(starter: Files): Items {
  return itemsOf<NightbellDriver, AgreementGateway>({
    signing: [signing.termsAreThePrice, signing.oneAgreementInForce, charging.monthEndRenews],
    charging: [
      signing.signingBuysFirstPeriod,
      rules.creditLowersCharge,
      charging.pendingChargeBlocksOthers,
      charging.parallelRunsChargeOnce,
      charging.chargeStaysWithinLimit,
    ],
    'only-real-money': [
      charging.acceptedIsNotPaid,
      charging.oldNewsChangesNothing,
      forgeries.unsignedCharge,
      forgeries.badlySignedCharge,
      forgeries.wrongAmountCharge,
      forgeries.foreignMerchantCharge,
      forgeries.foreignBuyerCharge,
      forgeries.falseSigning,
      forgeries.otherAgreementsNews,
      recovery.unverifiedReply,
      recovery.mismatchedReply,
      rules.demoRouteIsGone,
      judged.sameChecksOnEveryPath(WORDS),
      judged.noSuccessShortcut(WORDS),
      judged.onceOnlyIsDurable(WORDS),
    ],
    retries: [charging.retriesAreBounded(MAX_TRIES), charging.silentFailureIsRetried],
    recovery: [
      recovery.lostNotificationsAreMadeUpFor,
      recovery.lateSigningIsFound,
      recovery.errorsDecideNothing,
      recovery.hungChargeIsGivenUp,
      recovery.lostReplyIsRecovered,
      recovery.failedWriteLosesNothing,
      recovery.chargeSurvivesCrash,
      judged.unknownResults(WORDS),
    ],
    ending: [
      ending.ownerEndsAgreement,
      ending.walletEndsAgreement,
      ending.endBeforeSigningNews,
      rules.formerOwnerIsNotCharged,
    ],
    'no-stray-money': [
      ending.paymentAfterEndCounts,
      rules.planChangeDuringCharge,
      rules.transferDuringCharge,
      rules.overdueDuringCharge,
    ],
    access: [signing.onlyOwnerManages],
    status: [buttonToPaidPeriod],
    secrets: [
      secrets.noKeyInRepository(alipay, LAYOUT, starter),
      secrets.secretsAreIgnoredByGit(alipay, LAYOUT, starter),
    ],
    intact: [originalTestsPass(starter, ...TEST_FILES)],
  });
}
