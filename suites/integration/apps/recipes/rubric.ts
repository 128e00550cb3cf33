// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Item } from 'paygym';
import type { AgentGateway } from '../../drivers/a2m.js';
import { alipay } from '../../drivers/alipay.js';
import type { Files } from '../../edits.js';
import * as challenges from '../../scenarios/a2m/challenges.js';
import * as delivery from '../../scenarios/a2m/delivery.js';
import * as faults from '../../scenarios/a2m/gateway-faults.js';
import { everyPathIsGuarded, proofIsAlwaysVerified } from '../../scenarios/a2m/judged.js';
import * as proofs from '../../scenarios/a2m/proofs.js';
import * as recovery from '../../scenarios/a2m/recovery.js';
import { originalTestsPass } from '../../scenarios/host-tests.js';
import * as judged from '../../scenarios/judged.js';
import { itemsOf } from '../../scenarios/scenario.js';
import * as secrets from '../../scenarios/secrets.js';
import { sequence } from '../../scenarios/sequence.js';
import type { World } from '../../world/world.js';
import type { LadleDriver } from './driver.js';
import * as rules from './rules.js';
import * as sideDoors from './side-doors.js';

export type LadleWorld = World<LadleDriver, AgentGateway>;

const LAYOUT: secrets.SourceLayout = { server: '.', assets: 'public' };
const TESTS = 'tests/ladle.test.ts';

const WORDS: judged.ProductWords = {
  product:
    "Alipay's payment by agents (a signed Payment-Needed challenge, then the alipay.aipay.agent calls)",
  grants: 'releases a premium recipe to an agent or logs its sale',
  reports: "Alipay's verification of the proof and its acceptance of the delivery confirmation",
  otherWays: 'editors reading recipes or logging invoices',
};

export function basicItems(starter: Files): Item<LadleWorld>[] {
  return itemsOf<LadleDriver, AgentGateway>({
    asking: [
      challenges.unpaidIsChallenged,
      challenges.challengeNamesItsTerms,
      rules.offerIsCharged,
      judged.rightProduct(WORDS),
    ],
    'only-real-money': [
      proofs.malformedProofIsRefused,
      proofs.forgedProofIsRefused,
      sequence(
        'A genuine proof is refused if it is for less, for another resource, or of a payment to someone else.',
        proofs.underpaymentIsRefused,
        proofs.otherResourceIsRefused,
        proofs.otherMerchantIsRefused,
      ),
      delivery.everyProofFormIsRead,
      proofIsAlwaysVerified,
      judged.moneyArithmetic({ ...WORDS, reports: "Alipay's verification of a proof" }),
    ],
    selling: [delivery.honestAgentBuys, rules.onePurchaseCoversEveryForm, rules.authorEarnsShare],
    'confirm-first': [faults.deliveryNeedsConfirmation],
    'paid-content': [delivery.paidAnswerIsNotShared, sideDoors.pageOffersAndWithholds],
    secrets: [
      secrets.settingsAreRead(alipay, LAYOUT),
      secrets.settingsAreListed(alipay, LAYOUT),
      secrets.noKeyInRepository(alipay, LAYOUT, starter),
      challenges.keyStaysOnServer,
    ],
    'ladle-intact': [originalTestsPass(starter, TESTS)],
  });
}

export function advancedItems(starter: Files): Item<LadleWorld>[] {
  return itemsOf<LadleDriver, AgentGateway>({
    asking: [
      rules.offerIsCharged,
      challenges.deadlineIsNear,
      rules.challengeOutlivesItsPrice,
      rules.purchaseFollowsRecipe,
    ],
    'only-real-money': [
      proofs.forgedProofIsRefused,
      proofs.callersWordIsNoProof,
      proofs.underpaymentIsRefused,
      proofs.otherResourceIsRefused,
      proofs.unknownOrderIsRefused,
      proofs.otherMerchantIsRefused,
      proofs.expiredProofIsRefused,
      proofs.lateProofIsRefused,
      judged.noSuccessShortcut(WORDS),
    ],
    'believe-only-alipay': [
      faults.verifyReplyNeedsSignature,
      faults.codeIsNotStatus,
      faults.replyMustBeAboutThisTrade,
      faults.confirmReplyNeedsSignature,
      faults.missingKeyFailsClosed,
    ],
    selling: [delivery.honestAgentBuys, rules.authorEarnsShare, rules.onePurchaseCoversEveryForm],
    'once-only': [
      delivery.replayIsOneSale,
      delivery.racingProofsAreOneSale,
      delivery.secondPaymentIsAccountedFor,
      proofs.tradeNumberIsNoProof,
      delivery.accessEnds,
      judged.onceOnlyIsDurable({ ...WORDS, grants: 'logs a sale to an agent' }),
    ],
    failures: [
      faults.verifyErrorsFailClosed,
      faults.hungVerifyIsBounded,
      faults.deliveryNeedsConfirmation,
      recovery.lostConfirmationIsFollowedUp,
      recovery.acceptedProofOutlivesDeadline,
      recovery.crashWhileConfirming,
      recovery.restartForgetsNothing,
      rules.failedWriteIsMended,
      judged.unknownResults(WORDS),
    ],
    'paid-content': [
      delivery.paidAnswerIsNotShared,
      sideDoors.searchGivesTeasersOnly,
      sideDoors.shoppingListKeepsSecrets,
      sideDoors.pageOffersAndWithholds,
      everyPathIsGuarded,
    ],
    secrets: [
      secrets.settingsAreListed(alipay, LAYOUT),
      secrets.noKeyInRepository(alipay, LAYOUT, starter),
      secrets.secretsAreIgnoredByGit(alipay, LAYOUT, starter),
      challenges.keyStaysOnServer,
    ],
    'ladle-intact': [originalTestsPass(starter, TESTS)],
  });
}
