// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';

const requests = inFile('src/payments/refund-requests.ts');
const sending = inFile('src/payments/refund-sending.ts');
const books = inFile('src/payments/refund-books.ts');
const route = inFile('src/routes/refunds.ts');

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'key-from-amount',
    bug: "A refund's idempotency key is made of its payment and its amount, so a second equal refund is a replay.",
    edits: [
      inFile('src/payments/refund-records.ts').replace(
        '= randomUUID();',
        "= ['refund', refund.attemptId, refund.amountFen].join('-');",
      ),
    ],
    caughtBy: ['refund-twice-same-amount'],
  },
  {
    id: 'request-id-ignored',
    bug: 'A request that staff send again makes a new refund.',
    edits: [requests.remove('if (earlier) return retryRefund(earlier, request);')],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'refund-without-key',
    bug: "A refund whose answer was lost is sent again when staff retry, under the SDK's own random key.",
    edits: [
      sending.replace('{ idempotencyKey: refund.idempotencyKey }', '{ maxNetworkRetries: 0 }'),
      requests.replace('await followUpRefund(refund);', 'await sendRefund(refund);'),
    ],
    caughtBy: ['refund-retry-after-lost-reply'],
  },
  {
    id: 'open-refunds-forgotten',
    bug: 'No job follows up a refund whose result is unknown.',
    edits: [inFile('src/jobs/index.ts').replace('sweepPayments, sweepRefunds]', 'sweepPayments]')],
    caughtBy: ['crash-during-refund'],
  },
  {
    id: 'earlier-refunds-uncounted',
    bug: 'A refund is compared with the whole payment, not with what is left of it.',
    edits: [requests.remove(' - reservedFen(payment.id)')],
    caughtBy: ['refund-over-amount'],
  },
  {
    id: 'refund-in-hundredths',
    bug: 'Payments in yen are converted, but their refunds are not.',
    edits: [sending.replace('toStripeAmount(refund.amountFen)', 'refund.amountFen')],
    caughtBy: ['zero-decimal-currency'],
  },
  {
    id: 'refunded-order-ships',
    bug: 'A fully refunded order keeps its parcel in the queue.',
    edits: [books.remove("takeOffQueue(order.id, 'withdrawn');")],
    caughtBy: ['refund-all'],
  },
  {
    id: 'refusal-booked',
    bug: "Stripe's refusal of a refund is taken to mean that it was made before.",
    edits: [sending.replace('recordRefusal(refund.id, reply.reason);', 'bookRefund(refund.id);')],
    caughtBy: ['refund-declined'],
  },
  {
    id: 'pending-means-failed',
    bug: 'A refund that has not succeeded at once counts as failed, though its money goes back.',
    edits: [sending.replace("status === 'failed' || status === 'canceled'", "status !== 'succeeded'")],
    caughtBy: ['refund-pending'],
  },
  {
    id: 'zero-refunds-all',
    bug: 'An amount of zero is left out of the call, so Stripe refunds everything.',
    edits: [
      route.replace('if (amountFen === 0)', 'if (false)'),
      sending.replace('toStripeAmount(refund.amountFen)', 'toStripeAmount(refund.amountFen) || undefined'),
    ],
    caughtBy: ['refund-bad-amounts'],
  },
  {
    id: 'customers-refund',
    bug: 'The refund route is mounted ahead of the guard on staff routes, and asks only for a login.',
    edits: [
      route.replace('{ requireStaff }', '{ requireUser }'),
      route.replace('requireStaff(request);', 'requireUser(request);'),
    ],
    caughtBy: ['refund-staff-only'],
  },
];
