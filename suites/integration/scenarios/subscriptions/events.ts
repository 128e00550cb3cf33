// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { EventFlaw } from '../../drivers/subscriptions.js';
import { eventually, waitAtMost } from '../../world/waiting.js';
import { expectMonths, expectStatusStored } from './steps/books.js';
import type { Payer } from './steps/payer.js';
import {
  DAY,
  FIRST_CALL_WAIT_MS,
  givenCheckout,
  givenDeclinedRenewal,
  givenSubscribed,
  OVERLAP_MS,
  story,
} from './steps/story.js';

async function expectAllAcknowledged(payer: Payer, events: () => Payer['events']): Promise<void> {
  const look = () => events().filter(({ isAcknowledged }) => !isAcknowledged);
  const sendAgain = async (): Promise<void> => {
    await payer.deliverAll(look());
    await payer.jobsAlone();
  };
  const left = await eventually(look, ({ length }) => length === 0, sendAgain);
  payer.check.expect(left.length === 0, {
    expected: 'every genuine event to be acknowledged, if not at once then when it is sent again',
    happened: `these never were: ${left.map(({ type }) => type).join(', ') || 'none'}`,
  });
}

export const genuineEventsAreAcknowledged = story({
  id: 'events-acknowledged',
  title:
    'Every genuine event is verified as it was sent, indented and with any text in it, and is acknowledged whatever its type.',
  dimension: 'payment-confirmation',
  severity: 'major',
  async tell(payer) {
    await givenCheckout(payer);
    payer.pay();
    await expectAllAcknowledged(payer, () => payer.events);
    await expectMonths(payer, 1);
  },
});

export const createdAfterUpdated = story({
  id: 'events-out-of-order',
  title:
    'A subscription stays active when the event that shows it incomplete arrives last, stamped with the same second.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async tell(payer) {
    await givenCheckout(payer);
    payer.pay();
    const { events } = payer;
    const late = events.filter(({ news }) => news === 'begun-unpaid');
    await payer.deliverAll(events.filter((event) => !late.includes(event)));
    await payer.letJobsWork();
    await payer.deliverAll(late);
    await payer.letJobsWork();
    await expectStatusStored(payer);
    await expectMonths(payer, 1);
  },
});

export const repeatsChangeNothing = story({
  id: 'notify-replay',
  title: 'Events that are sent again, all at once or a month later, buy nothing more.',
  dimension: 'business-fulfilment',
  severity: 'critical',
  risks: ['replay'],
  async tell(payer) {
    await givenSubscribed(payer);
    await payer.waitForRenewal();
    const paid = payer.events.filter(({ news }) => news === 'bill-paid');
    await payer.world.admit(() => Promise.all([...paid, ...paid].map((event) => event.send())));
    payer.check.step('Sent each event about a paid invoice twice, all at the same moment.');
    await payer.deliverAll(payer.events);
    await payer.letJobsWork();
    await expectMonths(payer, 2);
  },
});

export const oldNewsDoesNotRevive = story({
  id: 'stale-news-after-end',
  title:
    'A subscription that has ended stays ended when an earlier event, or the answer to an earlier query, arrives afterwards.',
  dimension: 'payment-confirmation',
  severity: 'major',
  async tell(payer) {
    const { gateway, jobs } = payer.world;
    await givenSubscribed(payer);
    await payer.waitDays(DAY.staleReply);
    const earlier = payer.events;
    await jobs.undisturbed(async () => {
      const hold = payer.inject('read', { kind: 'hold', at: 'reply' });
      const refreshing = payer.refresh();
      await waitAtMost(FIRST_CALL_WAIT_MS, refreshing, () => hold.hits > 0);
      await payer.world.lull();
      hold.strikeNoMore();
      gateway.cancel(payer.id);
      payer.check.step(`While that answer was held, the subscription was cancelled at ${gateway.name}.`);
      const delivering = payer.deliverAll();
      await waitAtMost(OVERLAP_MS, delivering, () => false);
      payer.heal();
      await Promise.all([refreshing, delivering]);
    });
    await expectStatusStored(payer);
    await payer.deliverAll(earlier);
    await payer.letJobsWork();
    await expectStatusStored(payer);
  },
});

async function forgeriesAreRefused(payer: Payer, flaws: readonly EventFlaw[]): Promise<void> {
  await givenDeclinedRenewal(payer);
  await payer.deliverAll();
  const statuses: number[] = [];
  for (const flaw of flaws) {
    for (const claim of ['paid', 'ended'] as const) {
      const { answer } = await payer.deliver(payer.world.gateway.forge(payer.id, claim, flaw));
      statuses.push(Number(/\b\d{3}\b/.exec(answer)?.[0]));
    }
  }
  await payer.letJobsWork();
  await expectMonths(payer, 1);
  await expectStatusStored(payer);
  payer.check.expect(
    statuses.every((status) => status >= 400 && status < 500),
    {
      expected: 'each forged event to be refused with a 4xx',
      happened: `the app answered ${statuses.join(', ')}`,
    },
  );
}

export const unsignedEvent = story({
  id: 'notify-unsigned',
  title: 'An event with no signature is refused, and neither pays a renewal nor ends a subscription.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  risks: ['unsigned-notification'],
  tell: (payer) => forgeriesAreRefused(payer, ['unsigned']),
});

export const badlySignedEvent = story({
  id: 'notify-bad-signature',
  title:
    'An event that was signed with another secret, or altered after signing, is refused and changes nothing.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  risks: ['bad-signature'],
  tell: (payer) => forgeriesAreRefused(payer, ['foreign-key', 'altered-after-signing']),
});

export const otherInstallationsNews = story({
  id: 'other-installation',
  title:
    'Genuine events about a subscription that another installation sold, to an account of the same name and number, buy nothing here.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  risks: ['wrong-app'],
  async tell(payer) {
    const { gateway, shop } = payer.world;
    await givenCheckout(payer);
    const twin = gateway.imitate(payer.id, await shop.commonValues(payer.account, payer.seats));
    gateway.pay(twin);
    payer.check.step(`Another installation's checkout, ${twin}, was paid.`);
    try {
      await payer.deliverAll(gateway.events([twin]));
      await payer.letJobsWork();
      await expectMonths(payer, 0);
    } finally {
      gateway.cancel(twin);
    }
    await payer.check.given("the account's own checkout buys a month", async () => {
      payer.pay();
      await expectMonths(payer, 1);
    });
  },
});
