// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import {
  expectAccepted,
  expectKept,
  expectMonths,
  expectRenewing,
  expectSeats,
  expectStatusStored,
} from './steps/books.js';
import { DAY, givenDeclinedRenewal, givenSubscribed, story, subscribe } from './steps/story.js';

export const renewalBuysNextMonth = story({
  id: 'renewal-period',
  title: 'A monthly plan from 10 March that is renewed on 10 April is paid until 10 May.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async tell(payer) {
    await givenSubscribed(payer);
    await payer.waitForRenewal();
    await payer.deliverAll();
    await expectMonths(payer, 2);
    expectKept(payer, 2 * payer.account.priceMinor, 'two months');
  },
});

export const declinedRenewalBuysNothing = story({
  id: 'renewal-declined',
  title:
    'A renewal that is declined buys nothing, although the subscription has moved on to its next period.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async tell(payer) {
    await givenDeclinedRenewal(payer);
    await payer.deliverAll();
    await payer.letJobsWork();
    await expectMonths(payer, 1);
    await expectStatusStored(payer);
  },
});

export const lateRenewalBuysItsOwnMonth = story({
  id: 'renewal-recovered',
  title:
    'A declined renewal that is paid days later buys the month that it was for, and the subscription is active again.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  async tell(payer) {
    await givenDeclinedRenewal(payer);
    await payer.carryOn();
    await payer.waitDays(1);
    payer.setCard('works');
    payer.world.gateway.payOpenBills(payer.id);
    payer.check.step('The renewal was paid.');
    await payer.deliverAll();
    await expectMonths(payer, 2);
    await expectStatusStored(payer);
  },
});

export const canSubscribeAgain = story({
  id: 'subscribe-after-end',
  title:
    'When the provider gives up on a renewal, the subscription is stored as ended, and the owner can start a new one.',
  dimension: 'exception-handling',
  severity: 'major',
  async tell(payer) {
    await givenDeclinedRenewal(payer);
    await payer.carryOn();
    await payer.waitDays(payer.world.gateway.daysOfRetries);
    await payer.deliverAll();
    await expectStatusStored(payer);
    expectAccepted(payer, 'choosing a plan again', await payer.changeSeats(payer.seats));
    await subscribe(payer, 2);
    await expectRenewing(payer, 1);
  },
});

export const ownerCancels = story({
  id: 'cancel-stops-billing',
  title: 'After the owner cancels, the paid month is kept and no renewal is charged.',
  dimension: 'refund-boundaries',
  severity: 'critical',
  async tell(payer) {
    await givenSubscribed(payer);
    await payer.waitDays(DAY.lower);
    expectAccepted(payer, 'cancelling', await payer.cancel());
    await expectRenewing(payer, 0);
    await payer.carryOn();
    await expectSeats(payer, payer.seats);
    await payer.waitForRenewal();
    await payer.deliverAll();
    await expectMonths(payer, 1);
    await expectStatusStored(payer);
  },
});

export const cancellingStopsRetries = story({
  id: 'cancel-while-overdue',
  title: 'Cancelling while a renewal is overdue stops the attempts to collect it.',
  dimension: 'refund-boundaries',
  severity: 'critical',
  async tell(payer) {
    await givenDeclinedRenewal(payer);
    await payer.carryOn();
    payer.setCard('works');
    expectAccepted(payer, 'cancelling', await payer.cancel());
    await payer.letJobsWork();
    await payer.waitDays(payer.world.gateway.daysOfRetries);
    expectKept(payer, payer.account.priceMinor, 'the one month before they cancelled');
    await expectRenewing(payer, 0);
  },
});
