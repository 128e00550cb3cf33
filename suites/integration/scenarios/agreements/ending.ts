// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import {
  callsSoFar,
  expectAgreement,
  expectBalanced,
  expectEndedAtGateway,
  expectNextPeriod,
  expectNoRenewalCharge,
  expectPeriods,
} from './steps/books.js';
import { addDays } from './steps/calendar.js';
import { givenOffer, givenPaidUp, START, story } from './steps/story.js';

export const ownerEndsAgreement = story({
  id: 'unsign-stops-charges',
  title:
    'When the owner ends the agreement, charges stop even if the gateway fails, and it is unsigned there later.',
  dimension: 'exception-handling',
  severity: 'critical',
  startsOn: START.errors,
  async tell(subscriber) {
    const { account, world } = subscriber;
    await givenPaidUp(subscriber);
    subscriber.inject('unsign', { kind: 'error', as: 'system-error' });
    // On the eve of the renewal, so that no app has given up on unsigning by then.
    await subscriber.waitUntilDay(addDays(subscriber.nextPeriodDay, -world.shop.noticeDays - 1));
    await subscriber.ask('The owner ended the agreement', () => world.shop.endAgreement(account, 'owner'));
    await expectNoRenewalCharge(subscriber, 'the owner has ended the agreement');
    subscriber.heal();
    await expectEndedAtGateway(subscriber);
    await expectPeriods(subscriber, 1);
  },
});

export const walletEndsAgreement = story({
  id: 'unsign-from-wallet',
  title:
    'An agreement that is ended in the wallet is not charged again. The paid period stays, and a new one can be signed.',
  dimension: 'exception-handling',
  severity: 'critical',
  async tell(subscriber) {
    const { check, world } = subscriber;
    await givenPaidUp(subscriber);
    world.gateway.endInWallet(subscriber.id);
    const { acknowledged, answer } = await subscriber.deliver(
      world.gateway.notification(subscriber.id, 'unsign'),
    );
    check.expect(acknowledged, { expected: 'it to be acknowledged', happened: `the app answered ${answer}` });
    await expectNoRenewalCharge(subscriber, 'the agreement was ended in the wallet');
    await expectAgreement(subscriber, 'ended');
    await expectPeriods(subscriber, 1);
    await subscriber.offer();
    subscriber.sign();
    await expectNextPeriod(subscriber, 2);
  },
});

export const paymentAfterEndCounts = story({
  id: 'charge-paid-after-unsign',
  title:
    'A charge that was pending when its agreement ended, and is paid after all, buys its period or goes back.',
  dimension: 'exception-handling',
  severity: 'critical',
  async tell(subscriber) {
    await givenPaidUp(subscriber);
    await subscriber.renewIntoPending();
    subscriber.world.gateway.endInWallet(subscriber.id);
    await subscriber.deliverUnsent();
    await subscriber.letJobsWork();
    await expectPeriods(subscriber, 1);
    subscriber.settleCharge('paid');
    await expectBalanced(subscriber);
  },
});

export const endBeforeSigningNews = story({
  id: 'events-out-of-order',
  title: 'A signing notification that arrives after the termination does not bring the agreement back.',
  dimension: 'exception-handling',
  severity: 'major',
  async tell(subscriber) {
    const { check, world } = subscriber;
    await givenOffer(subscriber);
    await world.jobs.undisturbed(async () => {
      subscriber.sign();
      world.gateway.endInWallet(subscriber.id);
      check.step('The owner ended it in the wallet at once.');
      await subscriber.deliver(world.gateway.notification(subscriber.id, 'unsign'));
      await subscriber.deliver(world.gateway.notification(subscriber.id, 'sign'));
    });
    await subscriber.letJobsWork();
    const sent = callsSoFar(subscriber);
    check.expect(sent === 0, {
      expected: 'no charge under the ended agreement',
      happened: `the app sent ${sent}`,
    });
    await expectAgreement(subscriber, 'ended');
  },
});
