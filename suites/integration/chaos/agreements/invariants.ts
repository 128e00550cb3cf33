// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What must hold for an account once all is healed.
import type { AccountRecord, GatewayAgreement } from '../../drivers/agreements.js';
import type { Rule } from '../rules.js';

export interface AgreementFacts extends GatewayAgreement {
  /** What the app's database calls it. */
  status: string | undefined;
  /** The app has accepted the owner's request to end it. */
  isWithdrawn: boolean;
}

export interface AccountFacts {
  record: AccountRecord;
  agreements: AgreementFacts[];
  /** What the periods that were handed over cost. */
  owedMinor: number;
  /** By the ledger. */
  keptMinor: number;
  /** Charges under different numbers have been on their way at once. */
  hadRivalCharges: boolean;
  /** No charge can have been declined, or been out of step with the agreement's dates. */
  isChargeable: boolean;
}

function isInLine({ state, status, isWithdrawn }: AgreementFacts): boolean {
  if (state === 'active') return status === 'active' && !isWithdrawn;
  return status !== 'active';
}

export const AGREEMENT_INVARIANTS: readonly Rule<AccountFacts>[] = [
  {
    id: 'handed-over-only-if-paid',
    title: 'No period is handed over unpaid.',
    expected: 'each period to have been paid for in full',
    fix: 'Add a period only on a verified answer or notification that says that its charge is paid.',
    isFinal: true,
    breachIn: ({ owedMinor, keptMinor }) =>
      owedMinor > keptMinor && { loss: ['goods given without payment', owedMinor - keptMinor] },
  },
  {
    id: 'one-period-per-invoice',
    title: 'Each paid invoice buys one period, and nothing else buys any.',
    expected: 'paid invoices and periods to match one for one',
    fix: 'Mark the charge and its invoice paid, and add the period, in one transaction that checks the stored state.',
    breachIn({ record: { invoices, periods } }) {
      const paid = invoices.filter(({ state }) => state === 'paid').map(({ number }) => number);
      return (
        paid.sort().join() !==
          periods
            .map(({ invoice }) => invoice)
            .sort()
            .join() && {}
      );
    },
  },
  {
    id: 'delivered-or-refunded',
    title: 'Nothing is charged and then neither buys a period nor goes back.',
    expected: 'each payment to buy one period of its own price, or to be given back',
    fix: 'Store a charge before sending it, read an error as "unknown", and have the jobs ask until the gateway says.',
    breachIn: ({ owedMinor, keptMinor }) =>
      keptMinor > owedMinor && { loss: ['payments without goods', keptMinor - owedMinor] },
  },
  {
    id: 'one-charge-at-a-time',
    title: 'An invoice has one charge under way at a time.',
    expected: 'one number for a charge while its result is open',
    fix: 'Store the charge as pending, in a transaction, before sending it, and start none while one is pending.',
    isFinal: true,
    breachIn: ({ hadRivalCharges }) =>
      hadRivalCharges && { detail: 'the app sent a second charge while the first was still on its way' },
  },
  {
    id: 'agreements-in-line',
    title:
      'An agreement is in force at the gateway exactly when the app says so, and never after it was ended.',
    expected: 'the app and the gateway to agree on the one agreement that is in force, if any',
    fix: 'Have the jobs ask about every offer, and repeat every unsigning until the gateway confirms it.',
    breachIn: ({ agreements }) =>
      (!agreements.every(isInLine) || agreements.filter(({ state }) => state === 'active').length > 1) && {},
  },
  {
    id: 'invoice-collected',
    title: 'An invoice that its agreement allows is collected in the end.',
    expected: 'the jobs to charge the open invoice',
    fix: 'When the gateway has never heard of a pending charge, send it again under the same number.',
    breachIn({ record, agreements, isChargeable }) {
      const limitMinor = agreements.find(({ state }) => state === 'active')?.limitMinor ?? 0;
      const isLeftOpen = record.invoices.some(
        ({ state, dueMinor }) => state === 'open' && dueMinor <= limitMinor,
      );
      return isChargeable && isLeftOpen && {};
    },
  },
];
