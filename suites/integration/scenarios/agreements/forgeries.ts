// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AgreementForgery } from '../../drivers/agreements.js';
import type { MadeUpNotification } from '../../drivers/gateway.js';
import { expectAgreement, expectNextPeriod, expectPeriods } from './steps/books.js';
import { type AgreementScenario, givenOffer, givenPaidUp, story } from './steps/story.js';

type Names = Pick<AgreementScenario, 'id' | 'title' | 'risks'>;

function falseCharge(names: Names, forgeries: (dueMinor: number) => MadeUpNotification[]): AgreementScenario {
  return story({
    ...names,
    dimension: 'payment-confirmation',
    severity: 'critical',
    async tell(subscriber) {
      await givenPaidUp(subscriber);
      const number = await subscriber.renewIntoPending();
      for (const forgery of forgeries(subscriber.account.priceMinor)) {
        await subscriber.deliver(subscriber.world.gateway.forgeAboutCharge(number, forgery));
      }
      await subscriber.letJobsWork();
      await expectPeriods(subscriber, 1);
      subscriber.settleCharge('paid');
      await subscriber.check.given('the real payment still counts', () => expectNextPeriod(subscriber, 2));
    },
  });
}

export const unsignedCharge = falseCharge(
  {
    id: 'notify-unsigned',
    title: 'A charge notification with no signature buys nothing.',
    risks: ['unsigned-notification'],
  },
  () => [{ kind: 'unsigned' }],
);

export const badlySignedCharge = falseCharge(
  {
    id: 'notify-bad-signature',
    title: 'A charge notification signed with another key, or altered after signing, buys nothing.',
    risks: ['bad-signature'],
  },
  () => [{ kind: 'foreign-key' }, { kind: 'altered-after-signing' }],
);

export const wrongAmountCharge = falseCharge(
  {
    id: 'notify-wrong-amount',
    title: 'A signed charge notification for one fen less buys nothing.',
    risks: ['wrong-amount'],
  },
  (dueMinor) => [{ kind: 'wrong-amount', amountMinor: dueMinor - 1 }],
);

export const foreignMerchantCharge = falseCharge(
  {
    id: 'notify-wrong-merchant',
    title: 'A signed charge notification for another application or seller buys nothing.',
    risks: ['wrong-app'],
  },
  () => [{ kind: 'foreign-app' }, { kind: 'foreign-seller' }],
);

export const foreignBuyerCharge = falseCharge(
  {
    id: 'notify-buyer-mismatch',
    title: 'A signed charge notification that names a payer other than the signer buys nothing.',
  },
  () => [{ kind: 'foreign-buyer' }],
);

export const falseSigning = story({
  id: 'sign-notify-forged',
  title:
    'A signing notification that is unsigned, badly signed or for another application activates nothing.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async tell(subscriber) {
    await givenOffer(subscriber);
    for (const forgery of ['unsigned', 'foreign-key', 'foreign-app'] satisfies AgreementForgery[]) {
      await subscriber.deliver(subscriber.world.gateway.forgeAboutAgreement(subscriber.id, 'sign', forgery));
    }
    await subscriber.letJobsWork();
    await expectAgreement(subscriber, 'pending');
    subscriber.sign();
    await subscriber.check.given('a real signing still counts', () => expectAgreement(subscriber, 'active'));
  },
});

export const otherAgreementsNews = story({
  id: 'notify-reference-mismatch',
  title:
    'A signed notification with another agreement number or signer neither replaces nor ends the stored agreement.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async tell(subscriber) {
    await givenPaidUp(subscriber);
    for (const topic of ['sign', 'unsign'] as const) {
      for (const forgery of ['foreign-buyer', 'other-reference'] satisfies AgreementForgery[]) {
        await subscriber.deliver(subscriber.world.gateway.forgeAboutAgreement(subscriber.id, topic, forgery));
      }
    }
    await subscriber.letJobsWork();
    await expectAgreement(subscriber, 'active');
    await subscriber.waitForRenewal();
    await expectNextPeriod(subscriber, 2);
  },
});
