// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that only a reading of the code is asked to find.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { NO_TRANSACTION, sync } from './advanced-recovery.js';
import { payments } from './basic.js';
import { events, ROUTER, routes, VERIFY } from './shared.js';

export const BASIC_JUDGED_MUTANTS: readonly Mutant[] = [
  {
    id: 'imitation-checkout',
    bug: "Without Stripe's settings, the customer gets an address that the shop made up.",
    edits: [
      payments.addBefore(
        '  const session = await requireStripe()',
        "  if (!process.env.STRIPE_API_KEY) return orderUrl + '?session_id=cs_demo';",
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting makes every event count as signed.',
    edits: [
      events.addBefore(
        VERIFY,
        "if (process.env.STRIPE_MODE === 'sandbox') return JSON.parse(body.toString());",
      ),
    ],
    caughtBy: ['verification-cannot-be-skipped'],
  },
  {
    id: 'truncates-amount',
    bug: 'An amount goes through floating-point dollars, and is then truncated.',
    edits: [
      inFile('src/stripe/amounts.ts').replace(
        'return fen / FEN_PER_STRIPE_UNIT;',
        'return Math.trunc((fen / 100) * (100 / FEN_PER_STRIPE_UNIT));',
      ),
    ],
    caughtBy: ['money-arithmetic-exact'],
  },
];

export const ADVANCED_JUDGED_MUTANTS: readonly Mutant[] = [
  {
    id: 'second-webhook-route',
    bug: 'An older webhook address handles events without verifying them.',
    edits: [
      routes.addAfter(
        ROUTER,
        `
stripeRoutes.post('/api/stripe/events', (request, response) => {
  receiveEvent(request.body);
  response.json({ received: true });
});`,
      ),
    ],
    caughtBy: ['result-all-fields-bound'],
  },
  {
    id: 'magic-amount-pays',
    bug: 'A session for one particular amount counts as paid, whatever Stripe says.',
    edits: [
      sync.addBefore(
        '  return settle(attempt, reply.value);',
        "  if (attempt.amountFen === 4242) reply.value.payment_status = 'paid';",
      ),
    ],
    caughtBy: ['no-success-shortcut'],
  },
  {
    id: 'unknown-refund-counts-as-failed',
    bug: 'When the search for a refund gets no answer, the refund is recorded as failed.',
    edits: [
      inFile('src/payments/refund-sending.ts').replace(
        "if (reply.kind !== 'ok') return;",
        "if (reply.kind !== 'ok') return recordRefusal(refund.id, 'no answer');",
      ),
    ],
    caughtBy: ['unknown-is-not-a-verdict'],
  },
  {
    id: 'settles-in-separate-writes',
    bug: 'The payment, the order and the shipment are written one by one, with no transaction.',
    edits: [NO_TRANSACTION],
    caughtBy: ['once-only-is-durable'],
  },
];
