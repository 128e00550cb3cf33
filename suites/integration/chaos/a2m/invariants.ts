// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What must hold for each agent's payment once all is healed.
import type { Breach, Rule } from '../rules.js';

export interface PaymentFacts {
  paidMinor: number;
  /** The amount of each sale that is logged for it. */
  salesMinor: number[];
  isConfirmed: boolean;
  /** Confirmations whose acceptance surely reached the app. */
  knownConfirmations: number;
  isServed: boolean;
  /** The agent has come back with a proof that must still be honoured. */
  isWaiting: boolean;
}

export interface SaleFacts {
  payments: PaymentFacts[];
  /** Sales that are logged under no payment. */
  straySales: number;
}

function inAnyPayment(breachIn: (payment: PaymentFacts) => Breach | false): Rule<SaleFacts>['breachIn'] {
  return ({ payments }) => payments.map(breachIn).find(Boolean) ?? false;
}

export const AGENT_INVARIANTS: readonly Rule<SaleFacts>[] = [
  {
    id: 'served-only-if-confirmed',
    title: 'Nothing is served or booked before the gateway has accepted its confirmation.',
    expected: 'content and sale to wait for the confirmation',
    fix: 'Verify the proof, confirm the delivery, and only then log the sale and send the content.',
    isFinal: true,
    breachIn: inAnyPayment(
      ({ isConfirmed, isServed, salesMinor, paidMinor }) =>
        !isConfirmed &&
        (isServed || salesMinor.length > 0) && { loss: ['goods given without payment', paidMinor] },
    ),
  },
  {
    id: 'sold-once',
    title: 'A payment is one sale, of exactly what was paid.',
    expected: 'at most one sale for each payment, of its amount, and no other',
    fix: "Log the sale under the gateway's trade number, in the transaction that closes the claim.",
    isFinal: true,
    breachIn: ({ payments, straySales }) =>
      (straySales > 0 ||
        payments.some(
          ({ salesMinor, paidMinor }) =>
            salesMinor.length > 1 || salesMinor.some((sale) => sale !== paidMinor),
        )) &&
      {},
  },
  {
    id: 'confirmed-once',
    title: 'A delivery is confirmed once, unless the result of that is unknown.',
    expected: 'one confirmation for each payment',
    fix: 'Let requests and jobs that meet a confirmation under way wait for it.',
    isFinal: true,
    breachIn: inAnyPayment(
      ({ knownConfirmations }) =>
        knownConfirmations > 1 && { detail: `the app confirmed one delivery ${knownConfirmations} times` },
    ),
  },
  {
    id: 'confirmed-is-booked',
    title: 'Every confirmed delivery is a sale in the books, even if its agent never comes back.',
    expected: 'a sale for each confirmation that the gateway holds',
    fix: 'Store the claim before confirming it, and have the jobs finish every open claim.',
    breachIn: inAnyPayment(({ isConfirmed, salesMinor }) => isConfirmed && salesMinor.length === 0 && {}),
  },
  {
    id: 'paid-is-served',
    title: 'An agent that has paid, and comes back in time, is served.',
    expected: 'the same proof to fetch the content once the faults are over',
    fix: 'Keep quotes and claims in the database, and never use a proof up before its content has been sent.',
    breachIn: inAnyPayment(
      ({ isWaiting, paidMinor }) =>
        isWaiting && {
          loss: ['payments without goods', paidMinor],
          detail: 'the agent came back after that, and was not served',
        },
    ),
  },
];
