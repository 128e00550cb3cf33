// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What must hold for a deposit once all is healed.
import type { Rule } from '../rules.js';
import type { HoldFacts } from './facts.js';

/** Goods that are out cannot be held back when their hold runs out. */
function hasLapsedWithGoodsOut({ hasLapsed, record }: HoldFacts): boolean {
  return hasLapsed && Boolean(record.isDispatched);
}

export const HOLD_INVARIANTS: readonly Rule<HoldFacts>[] = [
  {
    id: 'secured-only-if-frozen',
    title: 'Nothing is handed over without its deposit.',
    expected: 'the booking to be secured only while its whole deposit is really frozen',
    fix: 'Secure a booking only on a verified freeze, withdraw that when the hold ends, and release nothing early.',
    breachIn(facts) {
      const { record, mayBeSettled, restMinor, capturedMinor, dueMinor } = facts;
      const missingMinor = dueMinor - restMinor - capturedMinor;
      const isRelied = record.state === 'paid' && !mayBeSettled && !hasLapsedWithGoodsOut(facts);
      return isRelied && missingMinor > 0 && { loss: ['goods given without payment', missingMinor] };
    },
  },
  {
    id: 'handed-over-once',
    title: 'Nothing is handed over twice.',
    expected: 'the booking to be secured at most once',
    fix: 'Check and change the stored state in one transaction, and hand over only if it changed.',
    isFinal: true,
    breachIn: ({ record: { handedOver }, dueMinor }) =>
      handedOver > 1 && {
        loss: ['goods given without payment', (handedOver - 1) * dueMinor],
        detail: `it was handed over ${handedOver} times`,
      },
  },
  {
    id: 'captured-once',
    title: 'Nothing is captured twice, or unasked.',
    expected: 'each deduction and the bill to be taken at most once',
    fix: 'Give each request one capture number, store it first, and send every retry under that number.',
    isFinal: true,
    breachIn({ capturedMinor, mostOwedMinor }) {
      const excessMinor = capturedMinor - mostOwedMinor;
      return excessMinor > 0 && { loss: ['customers charged twice', excessMinor] };
    },
  },
  {
    id: 'captures-within-hold',
    title: 'The gateway is never asked for more than is left.',
    expected: 'the app itself to keep captures and releases within what is frozen',
    fix: 'Reserve each capture in a transaction before sending it, and count those under way against the hold.',
    isFinal: true,
    breachIn: ({ excessiveCalls }) =>
      excessiveCalls > 0 && { detail: 'the app asked for more, and only the gateway stopped it' },
  },
  {
    id: 'accepted-work-finished',
    title: 'Every deduction and settlement that was accepted is carried out.',
    expected: 'what staff were told is under way to be captured or invoiced, exactly',
    fix: 'Store each operation before sending it, read an error as "unknown", and have the jobs finish it.',
    breachIn({ books, capturedMinor, leastOwedMinor, mostOwedMinor, mustBeSettled, hasLapsed }) {
      if (mustBeSettled && !books.isSettled) return { detail: 'the settlement was never finished' };
      const takenMinor = capturedMinor + books.invoicedMinor;
      if (books.invoicedMinor > 0 && takenMinor > mostOwedMinor) {
        return { loss: ['customers charged twice', takenMinor - mostOwedMinor] };
      }
      const missingMinor = leastOwedMinor - takenMinor;
      return !hasLapsed && missingMinor > 0 && { loss: ['goods given without payment', missingMinor] };
    },
  },
  {
    id: 'nothing-left-frozen',
    title: 'No money stays frozen for nothing.',
    expected: 'whatever is frozen to be the deposit of a booking that needs it',
    fix: 'Have the jobs follow every hold until the gateway says that it is over, and end one that has no use.',
    breachIn({ books, restMinor, bookedRestMinor }) {
      const idleMinor = restMinor - (books.isSettled ? 0 : Math.max(bookedRestMinor, 0));
      return idleMinor > 0 && { loss: ['payments without goods', idleMinor] };
    },
  },
  {
    id: 'deposit-booked-exactly',
    title: 'The books show as kept and as returned exactly what was.',
    expected: "the books to agree with the gateway's ledger",
    fix: 'Book a capture or a release once the gateway confirms it, and have the jobs ask until it does.',
    breachIn: ({ books, capturedMinor, bookedRestMinor, restMinor }) =>
      (books.keptMinor !== capturedMinor || bookedRestMinor !== restMinor) && {},
  },
];
