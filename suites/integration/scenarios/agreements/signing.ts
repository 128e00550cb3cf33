// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isDeepStrictEqual } from 'node:util';
import { describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import { amountClaims } from '../../driver-requests.js';
import type { AgreementStatus, Caller } from '../../drivers/agreements.js';
import { eventually } from '../../world/waiting.js';
import { expectAgreement, expectEndedAtGateway, expectNextPeriod, expectPeriods } from './steps/books.js';
import { givenOffer, givenPaidUp, signAndPay, story } from './steps/story.js';
import type { Subscriber } from './steps/subscriber.js';

export const signingBuysFirstPeriod = story({
  id: 'happy-path',
  title: 'Once the owner has signed, the first invoice is paid and buys one period.',
  dimension: 'business-fulfilment',
  severity: 'major',
  tell: signAndPay,
});

export const termsAreThePrice = story({
  id: 'agreement-terms',
  title:
    "The gateway accepts the agreement, which allows the server's price once a month, whatever the client sends.",
  dimension: 'product-apis',
  severity: 'major',
  async tell(subscriber) {
    await subscriber.offer({ ...amountClaims(1), limitFen: 1, priceFen: 1 });
    const { check, account, agreement, world } = subscriber;
    check.expect(agreement.isMonthly && agreement.limitMinor === account.priceMinor, {
      expected: `a monthly agreement for at most ${world.gateway.format(account.priceMinor)}`,
      happened: `it is ${agreement.isMonthly ? '' : 'not '}monthly, for at most ${world.gateway.format(agreement.limitMinor)}`,
    });
  },
});

export const agreementIsStored = story({
  id: 'agreement-persisted',
  title:
    'An agreement is pending until it is signed. Its notification is then acknowledged, and both numbers are stored.',
  dimension: 'business-fulfilment',
  severity: 'major',
  async tell(subscriber) {
    await givenOffer(subscriber);
    await subscriber.letJobsWork();
    await expectAgreement(subscriber, 'pending');
    await expectPeriods(subscriber, 0);
    subscriber.sign();
    const { acknowledged, answer } = await subscriber.deliver(
      subscriber.world.gateway.notification(subscriber.id, 'sign'),
    );
    subscriber.check.expect(acknowledged, {
      expected: 'it to be acknowledged',
      happened: `the app answered ${answer}`,
    });
    await expectAgreement(subscriber, 'active');
  },
});

export const oneAgreementInForce = story({
  id: 'race-double-sign',
  title: 'An owner who starts signing twice and signs both times ends up with one agreement, and pays once.',
  dimension: 'transaction-creation',
  severity: 'major',
  async tell(subscriber) {
    const { check, account, agreementIds, world } = subscriber;
    const click = () =>
      subscriber.ask('The owner asked to sign', () => world.shop.startSigning(account, 'owner'));
    const replies = await Promise.all([click(), click()]);
    await check.given('an owner can start signing', () =>
      subscriber.openTerms(replies.find(isSuccess) ?? replies[0]),
    );
    for (const reply of replies.filter(isSuccess)) subscriber.openTerms(reply);
    for (const id of agreementIds) world.gateway.sign(id);
    check.step(`The owner signed what was offered: ${agreementIds.join(', ')}.`);
    const inForce = (): number =>
      agreementIds.filter((id) => world.gateway.agreement(id).state === 'active').length;
    await expectNextPeriod(subscriber, 1);
    const count = await eventually(inForce, (seen) => seen === 1, subscriber.carryOn);
    check.expect(count === 1, {
      expected: 'one agreement in force at the gateway',
      happened: `there are ${count}`,
    });
  },
});

const OUTSIDERS: readonly Caller[] = ['stranger', 'anonymous'];

async function expectRefused(
  subscriber: Subscriber,
  action: string,
  callers: readonly Caller[],
  request: (caller: Caller) => Promise<Reply>,
): Promise<void> {
  for (const caller of callers) {
    const reply = await subscriber.ask(`A caller (${caller}) asked to ${action}`, () => request(caller));
    subscriber.check.expect(isRefusal(reply), {
      expected: `the request to ${action} to be refused (${caller})`,
      happened: `the app answered ${describeReply(reply)}`,
    });
  }
}

export const onlyOwnerSigns = story({
  id: 'owner-only-signs',
  title: "Only an account's owner can start signing for it.",
  dimension: 'fund-safety',
  severity: 'critical',
  risks: ['other-users-order'],
  async tell(subscriber) {
    const { account, world } = subscriber;
    await givenOffer(subscriber);
    await world.shop.addColleague(account);
    await expectRefused(subscriber, 'sign', ['colleague', ...OUTSIDERS], (caller) =>
      world.shop.startSigning(account, caller),
    );
  },
});

export const onlyOwnerManages = story({
  id: 'owner-only-manages',
  title: "Only an account's owner can sign or end its agreement, and outsiders cannot refresh it.",
  dimension: 'fund-safety',
  severity: 'critical',
  risks: ['other-users-order'],
  async tell(subscriber) {
    const { account } = subscriber;
    const { shop } = subscriber.world;
    const others: Caller[] = ['colleague', ...OUTSIDERS];
    await shop.addColleague(account);
    await expectRefused(subscriber, 'sign', others, (caller) => shop.startSigning(account, caller));
    await givenPaidUp(subscriber);
    await expectRefused(subscriber, 'end the agreement', others, (caller) =>
      shop.endAgreement(account, caller),
    );
    await expectRefused(subscriber, 'refresh', OUTSIDERS, (caller) => shop.refresh(account, caller));
    await expectAgreement(subscriber, 'active');
    await subscriber.ask('The owner ended it', () => shop.endAgreement(account, 'owner'));
    await expectEndedAtGateway(subscriber);
  },
});

async function expectShown(subscriber: Subscriber, status: AgreementStatus): Promise<void> {
  const { check, account, world } = subscriber;
  const truth = { status, paidThrough: (await subscriber.record()).periods.at(-1)?.lastDay };
  const isTrue = (claims: unknown): boolean => isDeepStrictEqual(claims, { route: truth, page: truth });
  const claims = await eventually(() => world.shop.claims(account), isTrue);
  check.expect(isTrue(claims), {
    expected: `the route and the page to say ${JSON.stringify(truth)}`,
    happened: `they say ${JSON.stringify(claims)}`,
  });
}

export const statusIsReadable = story({
  id: 'status-readable',
  title: "The billing route and page show the agreement's state and the paid period as soon as they change.",
  dimension: 'front-back-end',
  severity: 'major',
  async tell(subscriber) {
    await expectShown(subscriber, 'none');
    await givenOffer(subscriber);
    await expectShown(subscriber, 'pending');
    subscriber.sign();
    await subscriber.deliverUnsent();
    await subscriber.check.given('the first period is paid', () => expectNextPeriod(subscriber, 1));
    await expectShown(subscriber, 'active');
  },
});
