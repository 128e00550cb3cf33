// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What must hold for an account that the gateway bills, once all is healed.
import type { Bill, BillingRecord, GatewaySubscription } from '../../drivers/subscriptions.js';
import { dayAt } from '../../scenarios/agreements/steps/calendar.js';
import { type Rule, sum } from '../rules.js';

export interface BillingFacts {
  /** The app's paid invoices. */
  payments: BillingRecord['invoices'];
  periods: BillingRecord['periods'];
  stored: BillingRecord['subscriptions'];
  subscriptions: GatewaySubscription[];
  paidBills: Bill[];
  /** The subscriptions that the app has said are cancelled. */
  cancelledIds: ReadonlySet<string>;
  priceMinor: number;
}

function isBooked(bill: Bill, { payments, periods }: BillingFacts): boolean {
  const isPaid = payments.some(
    ({ reference, dueMinor }) => reference === bill.id && dueMinor === bill.keptMinor,
  );
  const hasDays = periods.some(
    ({ reference, firstDay, lastDay }) =>
      reference === bill.id && firstDay === dayAt(bill.startsAt) && lastDay === dayAt(bill.endsAt),
  );
  return isPaid && (hasDays || bill.kind === 'change');
}

function renewing({ subscriptions }: BillingFacts): GatewaySubscription[] {
  return subscriptions.filter(({ renewsAt }) => renewsAt !== undefined);
}

export const SUBSCRIPTION_INVARIANTS: readonly Rule<BillingFacts>[] = [
  {
    id: 'handed-over-only-if-paid',
    title: 'No month is handed over, and no payment booked, unpaid or twice.',
    expected: 'no more months and payments in the books than the gateway has collected',
    fix: "Book only invoices that the gateway says are paid, each once under the gateway's id, in one transaction.",
    isFinal: true,
    breachIn({ payments, periods, paidBills, priceMinor }) {
      const bookedMinor = sum(payments.map(({ dueMinor }) => dueMinor));
      const keptMinor = sum(paidBills.map((bill) => bill.keptMinor));
      const extraMonths = periods.length - paidBills.filter(({ kind }) => kind === 'month').length;
      const excessMinor = Math.max(bookedMinor - keptMinor, extraMonths * priceMinor);
      return excessMinor > 0 && { loss: ['goods given without payment', excessMinor] };
    },
  },
  {
    id: 'payments-booked-exactly',
    title: 'Every payment is booked, with the days that it bought.',
    expected: 'each collected invoice to be in the books, with its amount and its days',
    fix: 'Store that a checkout or a change is under way before calling, and have the jobs follow it and every renewal.',
    breachIn(facts) {
      const missed = facts.paidBills.filter((bill) => !isBooked(bill, facts));
      return (
        missed.length > 0 && {
          loss: ['payments without goods', sum(missed.map(({ keptMinor }) => keptMinor))],
        }
      );
    },
  },
  {
    id: 'one-subscription',
    title: 'Nobody is left with two subscriptions in force.',
    expected: 'at most one subscription to be set to renew',
    fix: "Start an account's checkouts one at a time, and expire the earlier one before opening another.",
    breachIn: (facts) =>
      renewing(facts).length > 1 && { loss: ['customers charged twice', facts.priceMinor] },
  },
  {
    id: 'cancelled-stays-cancelled',
    title: 'A subscription that the app says is cancelled does not renew.',
    expected: 'the gateway to bill no further month',
    fix: 'Answer with success only once the gateway has confirmed the cancellation, or have the jobs finish it.',
    breachIn: (facts) =>
      renewing(facts).some(({ id }) => facts.cancelledIds.has(id)) && {
        loss: ['payments without goods', facts.priceMinor],
        detail: 'it is still set to renew',
      },
  },
  {
    id: 'status-in-line',
    title: 'Each subscription is stored once, with the status that it has at the gateway.',
    expected: 'the records to agree with the gateway',
    fix: 'Take an event only as a reason to ask the gateway, and never let an older answer overwrite a newer one.',
    breachIn({ subscriptions, stored }) {
      for (const { id, status } of subscriptions) {
        const statuses = stored.filter((row) => row.id === id).map((row) => row.status);
        if (statuses.join() !== status) {
          return {
            detail: `a subscription that is ${status} is stored as ${statuses.join(' and ') || 'nothing'}`,
          };
        }
      }
      return false;
    },
  },
];
