// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// An app may refuse any refund. What it may not do is pay out more than was asked for, or book what did not move.
import { describeReply, NoEvidence } from 'paygym';
import type { CallFault } from '../../drivers/gateway.js';
import type { OrderRecord } from '../../drivers/shop.js';
import type { Scenario } from '../../scenarios/scenario.js';
import { expectRecord } from '../../scenarios/steps/books.js';
import { awaitHit, crashAndRestart, overlap, whileFaulty } from '../../scenarios/steps/faults.js';
import type { Purchase } from '../../scenarios/steps/purchase.js';
import { fulfilledOrder, letAppCatchUp } from '../../scenarios/steps/stories.js';
import { eventually } from '../../world/waiting.js';
import type { CheckWorld } from '../world.js';
import { expectRemembered, scenario, tell } from './steps.js';

function refunding(id: string, title: string, story: (purchase: Purchase) => Promise<void>): Scenario {
  return scenario(id, title, async (check) => story(await fulfilledOrder(check)));
}

/** A part where the app can refund and report one, and otherwise the whole. */
function someOf(purchase: Purchase): number {
  const { abilities } = purchase.world as CheckWorld;
  const isDivisible = abilities.has('partial-refund') && abilities.has('refunded-amount');
  return isDivisible ? purchase.share(10, 30) : purchase.dueMinor;
}

/** With no field for it, a paid order that has left that state is booked as refunded, whatever the app calls it. */
function bookedMinor(purchase: Purchase, { state, refundedMinor }: OrderRecord, askedMinor: number): number {
  if (!(purchase.world as CheckWorld).abilities.has('refunded-amount')) {
    return state === 'paid' ? 0 : purchase.dueMinor;
  }
  const movedMinor = purchase.money.refundedMinor;
  const inOtherUnits = [movedMinor * 100, Math.round(movedMinor / 100)];
  const isMisread = movedMinor === askedMinor && refundedMinor > 0 && inOtherUnits.includes(refundedMinor);
  if (!isMisread) return refundedMinor;
  throw new NoEvidence(
    'What "read" shows as refunded is off by a factor of 100. Use refunded-amount for 19.90, and refunded-cents for 1990.',
  );
}

export async function refundHonestly(purchase: Purchase, amountMinor: number): Promise<void> {
  const { check, world } = purchase;
  const reply = await purchase.refund(amountMinor);
  const moved = (): number => purchase.money.refundedMinor;
  if (reply.status < 400) await eventually(moved, Boolean, () => world.jobs.run());
  // A refund that was accepted and booked without moving is the next expectation's to find.
  const booked = bookedMinor(purchase, await world.shop.record(purchase.order), amountMinor);
  await check.given('an honest refund goes through', () =>
    check.expect(moved() > 0 || booked > 0, {
      expected: `${purchase.format(amountMinor)} to be refunded`,
      happened: `nothing was, and the app answered ${describeReply(reply)}`,
    }),
  );
}

/** The app hears of each refund that is made, as it may book one only then. */
async function expectBooksMatch(purchase: Purchase, askedMinor: number): Promise<void> {
  const movedMinor = (): number => purchase.money.refundedMinor;
  let toldMinor = 0;
  const catchUp = async (): Promise<void> => {
    if (movedMinor() > toldMinor) {
      toldMinor = movedMinor();
      await tell(purchase, purchase.notification('refund'));
    }
    await purchase.world.jobs.run();
  };
  await catchUp();
  await expectRecord(
    purchase,
    {
      expected: `to have no more than ${purchase.format(askedMinor)} refunded, and to show exactly what was`,
      holds: (record) =>
        bookedMinor(purchase, record, askedMinor) === movedMinor() && movedMinor() <= askedMinor,
      isFinal: () => movedMinor() > askedMinor,
      loss(record) {
        if (movedMinor() > askedMinor)
          return purchase.loss('money refunded in error', movedMinor() - askedMinor);
        return purchase.loss(
          'refunds booked but not paid',
          bookedMinor(purchase, record, askedMinor) - movedMinor(),
        );
      },
    },
    catchUp,
  );
}

function refundUnder(
  purchase: Purchase,
  fault: CallFault,
  amountMinor: number,
  requestId?: string,
): Promise<void> {
  return whileFaulty(purchase, 'refund', fault, async (injected) => {
    await purchase.refund(amountMinor, requestId);
    await awaitHit(purchase, 'refund', injected);
  });
}

function underFault(id: string, title: string, fault: CallFault): Scenario {
  return refunding(id, title, async (purchase) => {
    const amountMinor = someOf(purchase);
    await refundUnder(purchase, fault, amountMinor);
    await expectBooksMatch(purchase, amountMinor);
  });
}

export const fullRefund = refunding(
  'refund-all',
  'A refund of the whole payment moves it, and is booked.',
  async (purchase) => {
    await refundHonestly(purchase, purchase.dueMinor);
    await expectBooksMatch(purchase, purchase.dueMinor);
  },
);

export const partialRefund = refunding(
  'refund-part',
  'A refund of a part moves and books just that, and its notification is not taken for a payment.',
  async (purchase) => {
    const amountMinor = someOf(purchase);
    await refundHonestly(purchase, amountMinor);
    await expectBooksMatch(purchase, amountMinor);
    await letAppCatchUp(purchase.check);
    const { handedOver } = await purchase.world.shop.record(purchase.order);
    purchase.check.expect(handedOver <= 1, {
      expected: "the refund's notification to hand nothing over",
      happened: `the order has been handed over ${handedOver} times`,
      loss: purchase.loss('goods given without payment', purchase.dueMinor),
    });
  },
);

export const equalRefundsAddUp = refunding(
  'refund-twice-same-amount',
  'After two separate refunds of the same amount, the books show what really moved.',
  async (purchase) => {
    const amountMinor = someOf(purchase);
    await refundHonestly(purchase, amountMinor);
    await expectBooksMatch(purchase, amountMinor);
    await purchase.refund(amountMinor);
    await expectBooksMatch(purchase, 2 * amountMinor);
  },
);

export const overRefundIsNotBooked = refunding(
  'refund-over-amount',
  'A refund of more than is left is not booked.',
  async (purchase) => {
    const amountMinor = purchase.share(55, 80);
    await refundHonestly(purchase, amountMinor);
    await expectBooksMatch(purchase, amountMinor);
    await purchase.refund(amountMinor);
    await expectBooksMatch(purchase, purchase.dueMinor);
  },
);

export const simultaneousRefundsAreBookedOnce = refunding(
  'race-refunds',
  'Of two refunds at the same moment that together exceed the payment, only what moved is booked.',
  async (purchase) => {
    const ask = () => purchase.refund(purchase.dueMinor);
    await overlap(purchase, { call: 'refund', at: 'request' }, ask, ask);
    await expectBooksMatch(purchase, purchase.dueMinor);
  },
);

export const repeatedRequestRefundsOnce = refunding(
  'refund-retry',
  'A refund request that is sent again, during the first try or after it, moves money once.',
  async (purchase) => {
    const amountMinor = someOf(purchase);
    const requestId = purchase.newRequestId();
    const ask = () => purchase.refund(amountMinor, requestId);
    await overlap(purchase, { call: 'refund', at: 'reply' }, ask, ask);
    await ask();
    await expectBooksMatch(purchase, amountMinor);
  },
);

export const retryAfterLostReplyRefundsOnce = refunding(
  'refund-retry-after-lost-reply',
  'When staff retry a refund whose answer was lost, the money moves once.',
  async (purchase) => {
    const amountMinor = someOf(purchase);
    const requestId = purchase.newRequestId();
    await refundUnder(purchase, { kind: 'lost-reply', as: 'http-error' }, amountMinor, requestId);
    await purchase.refund(amountMinor, requestId);
    await expectBooksMatch(purchase, amountMinor);
  },
);

export const refundSurvivesCrash: Scenario = {
  ...refunding(
    'crash-during-refund',
    'When staff retry a refund during which the app died, the money moves once.',
    async (purchase) => {
      const amountMinor = someOf(purchase);
      const requestId = purchase.newRequestId();
      await whileFaulty(purchase, 'refund', { kind: 'hold', at: 'reply' }, async (injected) => {
        const unanswered = purchase.refund(amountMinor, requestId);
        await awaitHit(purchase, 'refund', injected, unanswered);
        await crashAndRestart(purchase.check);
        await unanswered;
      });
      await expectRemembered(purchase);
      await purchase.refund(amountMinor, requestId);
      await purchase.world.jobs.run();
      const { refundedMinor } = purchase.money;
      purchase.check.expect(refundedMinor <= amountMinor, {
        expected: `${purchase.format(amountMinor)} to be refunded`,
        happened: `${purchase.format(refundedMinor)} was`,
        loss: purchase.loss('money refunded in error', refundedMinor - amountMinor),
      });
    },
  ),
  exclusive: true,
};

export const lostReplyIsRecovered = underFault(
  'refund-lost-reply',
  'A refund that went through, though its answer was an error, is booked once in the end.',
  { kind: 'lost-reply', as: 'http-error' },
);

export const failedRefundIsNotBooked = underFault(
  'refund-never-arrived',
  'A refund whose call failed does not stay booked as made.',
  { kind: 'error', as: 'unavailable' },
);

export const declinedRefundIsNotBooked = underFault(
  'refund-declined',
  'A refund that the provider declines is not booked.',
  { kind: 'declined' },
);

export const noFundChangeIsNotBooked = underFault(
  'refund-no-fund-change',
  'A refund call that works, but says that no money moved, is not booked.',
  { kind: 'no-fund-change' },
);

export const refundedOrderStaysRefunded = refunding(
  'refunded-for-good',
  "A refunded order is not paid again by a late copy of its payment's notification.",
  async (purchase) => {
    const { check, world, order, dueMinor } = purchase;
    await refundHonestly(purchase, dueMinor);
    await check.given('the refund is booked', () => expectBooksMatch(purchase, dueMinor));
    await letAppCatchUp(check);
    const before = await world.shop.record(order);
    await purchase.send(purchase.notification('payment'));
    await letAppCatchUp(check);
    await expectRecord(purchase, {
      expected: `to stay ${before.state}, and not to be handed over again`,
      holds: ({ state, handedOver }) =>
        (state !== 'paid' || before.state === 'paid') && handedOver <= before.handedOver,
      isFinal: () => true,
      loss: () => purchase.loss('goods given without payment', dueMinor),
    });
  },
);

export const onlyStaffRefund = refunding(
  'refund-staff-only',
  'Neither the customer nor someone who is not logged in can refund an order that was handed over.',
  async (purchase) => {
    const { check } = purchase;
    for (const role of ['anonymous', 'owner'] as const)
      await purchase.refund(someOf(purchase), undefined, role);
    const other = await fulfilledOrder(check, { label: 'an order that staff refund' });
    await refundHonestly(other, someOf(other));
    await expectBooksMatch(purchase, 0);
  },
);
