// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What must hold for an order once all is healed. Each compares the app's books with the gateway's ledger.
import type { ChaosInvariant, ChaosViolation } from 'paygym';
import type { OrderRecord } from '../../drivers/shop.js';
import { describeBooks, isFulfilled } from '../../scenarios/steps/books.js';
import type { LossLabel } from '../../scenarios/steps/purchase.js';
import type { OrderStory } from './story.js';

interface Facts {
  record: OrderRecord;
  dueMinor: number;
  /** From the ledger, as are the next two. */
  paidMinor: number;
  refundedMinor: number;
  keptMinor: number;
  askedBackMinor: number;
  wasSold: boolean;
  payableTrades: number;
  /** How many refunds the gateway refused because they were for more than was left. */
  excessiveRefunds: number;
}

interface Breach {
  loss?: [LossLabel, number];
  /** What the books and the ledger do not show. */
  detail?: string;
}

interface OrderInvariant extends ChaosInvariant {
  expected: string;
  isFinal?: true;
  /** An app may rightly leave it to its jobs. */
  needsJobs?: true;
  breachIn(facts: Facts): Breach | false;
}

/** An app may book the return of a payment that it never accepted as a refund, or leave both out of its books. */
function areRefundsBooked({ record, dueMinor, paidMinor, refundedMinor }: Facts): boolean {
  const unbookedMinor = refundedMinor - record.refundedMinor;
  const unwantedMinor = paidMinor - (record.handedOver > 0 ? dueMinor : 0);
  return (
    unbookedMinor === 0 ||
    (unbookedMinor > 0 && unbookedMinor <= unwantedMinor && unbookedMinor % dueMinor === 0)
  );
}

export const ORDER_INVARIANTS: readonly OrderInvariant[] = [
  {
    id: 'handed-over-only-if-paid',
    title: 'Nothing is handed over unpaid.',
    expected: 'the order to stay unpaid until its price has really been paid',
    fix: 'Hand over only on a verified answer or notification that says that this trade is paid in full.',
    isFinal: true,
    breachIn: ({ record, paidMinor, dueMinor }) =>
      (record.handedOver > 0 || record.state === 'paid') &&
      paidMinor < dueMinor && { loss: ['goods given without payment', dueMinor - paidMinor] },
  },
  {
    id: 'handed-over-once',
    title: 'Nothing is handed over twice.',
    expected: 'the order to be handed over at most once',
    fix: 'Check and change the stored state in one transaction, after any gateway call, and hand over only if it changed.',
    isFinal: true,
    breachIn: ({ record, dueMinor }) =>
      record.handedOver > 1 && { loss: ['goods given without payment', (record.handedOver - 1) * dueMinor] },
  },
  {
    id: 'delivered-or-refunded',
    title: 'Nothing is paid and then neither delivered nor refunded.',
    expected: 'the order to be fulfilled, or all its money to be given back',
    fix: 'Have the jobs follow every trade until the gateway says that it is paid or closed, let no late answer undo a payment, and refund one that buys nothing.',
    needsJobs: true,
    breachIn: ({ record, keptMinor }) =>
      keptMinor > 0 && !isFulfilled(record) && { loss: ['payments without goods', keptMinor] },
  },
  {
    id: 'charged-once',
    title: 'Nobody is charged twice.',
    expected: 'no more than the price to be kept',
    fix: 'Store each trade before starting it, settle it before starting another, and refund a second payment.',
    needsJobs: true,
    breachIn: ({ keptMinor, dueMinor }) =>
      keptMinor > dueMinor && { loss: ['customers charged twice', keptMinor - dueMinor] },
  },
  {
    id: 'not-payable-again',
    title: 'A paid order leaves no trade open that could be paid as well.',
    expected: "the order's other trades to be closed within minutes",
    fix: 'Reuse the open trade when the customer asks again, or close it before opening another.',
    needsJobs: true,
    breachIn: ({ record, payableTrades, dueMinor }) =>
      isFulfilled(record) &&
      payableTrades > 0 && {
        loss: ['customers charged twice', payableTrades * dueMinor],
        detail: 'the customer can still pay another of its trades',
      },
  },
  {
    id: 'refunds-within-payment',
    title: 'Refunds never come to more than the payment.',
    expected: 'the app itself to refuse a refund of more than is left',
    fix: 'Reserve each refund in a transaction before sending it, and count those under way against the payment.',
    isFinal: true,
    breachIn: ({ excessiveRefunds }) =>
      excessiveRefunds > 0 && { detail: 'the app sent such a refund, and only the gateway stopped it' },
  },
  {
    id: 'refunded-as-asked',
    title: 'A delivered order gives back no more than staff asked for.',
    expected: 'money to go back only when that is asked for, and once for each request',
    fix: 'Give each request one refund number, store it first, and send every retry under that number. Do not take a second report of a payment for a second payment.',
    breachIn: ({ record, wasSold, keptMinor, paidMinor, dueMinor, askedBackMinor }) =>
      (record.handedOver > 0 || wasSold) &&
      paidMinor >= dueMinor &&
      keptMinor < dueMinor - askedBackMinor && {
        loss: ['money refunded in error', dueMinor - askedBackMinor - keptMinor],
      },
  },
  {
    id: 'refunds-booked-exactly',
    title: 'The books show as refunded exactly what was.',
    expected: 'the books to show as refunded what the ledger does',
    fix: 'Store a refund as pending before sending it, read an error as "unknown", and have the jobs ask until the gateway says.',
    needsJobs: true,
    breachIn(facts) {
      if (areRefundsBooked(facts)) return false;
      const aheadMinor = facts.record.refundedMinor - facts.refundedMinor;
      return {
        loss:
          aheadMinor > 0
            ? ['refunds booked but not paid', aheadMinor]
            : ['refunds paid but not booked', -aheadMinor],
      };
    },
  },
];

export async function violationsOf(
  story: OrderStory,
  index: number,
  invariants: readonly OrderInvariant[],
): Promise<ChaosViolation[]> {
  const { purchase } = story;
  const { shop, gateway } = purchase.world;
  // The ledger is read second, so that it is never behind the books.
  const record = await shop.record(purchase.order);
  const { money } = purchase;
  const refundCalls = purchase.tradeIds.flatMap((id) => gateway.calls(id, 'refund'));
  const facts: Facts = {
    record,
    ...money,
    dueMinor: purchase.dueMinor,
    keptMinor: money.paidMinor - money.refundedMinor,
    askedBackMinor: story.askedBackMinor,
    wasSold: story.wasSold,
    payableTrades: story.payableTradeIds.length,
    excessiveRefunds: refundCalls.filter(({ isExcessive }) => isExcessive).length,
  };
  return invariants.flatMap(({ id, expected, isFinal = false, breachIn }) => {
    const breach = breachIn(facts);
    if (!breach) return [];
    const happened = [breach.detail, describeBooks(purchase, record)].filter(Boolean).join('; ');
    const loss = breach.loss && purchase.loss(...breach.loss);
    return [{ invariant: id, story: index, isFinal, expected, happened, loss }];
  });
}
