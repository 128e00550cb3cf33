// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in starting a payment, and in believing that it was made.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { events, ROUTER, routes } from './shared.js';

export const start = inFile('src/payments/start.ts');
export const settle = inFile('src/payments/settle.ts');
const sessions = inFile('src/payments/sessions.ts');
const webhooks = inFile('src/payments/webhooks.ts');

export const RECORD_PAYMENT = 'transaction(() => recordPayment(attempt.id, idOf(session.payment_intent)));';
const ONCE_ONLY = "if (attempt.status === 'accepted' || attempt.status === 'surplus') return;";
const OPEN_ORDERS_ONLY = "if (order.status !== 'awaiting_payment') {";
const MATCH_BY_REFERENCE = [
  webhooks.replace('{ findAttemptOfSession }', '{ findLiveAttempt }'),
  webhooks.replace('findAttemptOfSession(session.id)', "findLiveAttempt(session.client_reference_id ?? '')"),
];

export const PAYMENT_MUTANTS: readonly Mutant[] = [
  {
    id: 'trusts-client-amount',
    bug: 'An amount in the request body overrides the total.',
    edits: [
      routes.replace('startPayment(order.number)', 'startPayment(order.number, request.body?.totalFen)'),
      start.replace(
        'startPayment(orderNumber: string)',
        'startPayment(orderNumber: string, askedFen?: number)',
      ),
      start.replace('attemptToPay(orderNumber));', 'attemptToPay(orderNumber, askedFen));'),
      start.replace(
        'attemptToPay(orderNumber: string)',
        'attemptToPay(orderNumber: string, askedFen?: number)',
      ),
      start.replace(
        'createAttempt(order);',
        'createAttempt({ ...order, totalFen: askedFen ?? order.totalFen });',
      ),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'new-session-each-click',
    bug: 'Every click makes a new session, and the earlier ones stay open.',
    edits: [start.replace('return live ?? createAttempt(order);', 'return createAttempt(order);')],
    caughtBy: ['race-double-click'],
  },
  {
    id: 'key-with-changing-parameters',
    bug: 'A session is asked for again under its key, but with a new timestamp, which Stripe refuses.',
    edits: [sessions.addAfter("mode: 'payment',", 'metadata: { asked_at: Date.now() },')],
    caughtBy: ['start-call-lost-reply'],
  },
  {
    id: 'session-expires-with-order',
    bug: "The session's expires_at is the order's, which Stripe refuses once that is under 30 minutes away.",
    edits: [
      sessions.addBefore('import { recordClosed }', "import { getOrder } from '../orders/order.ts';"),
      // Half a minute more, or on a slow machine the happy path would fail too.
      sessions.addAfter(
        "mode: 'payment',",
        'expires_at: Math.floor(getOrder(orderNumber).expiresAt / 1000) + 30,',
      ),
    ],
    caughtBy: ['start-near-expiry'],
  },
  {
    id: 'key-is-order-number',
    bug: "The idempotency key is the order's number, so every later try gets the first session back.",
    edits: [inFile('src/payments/attempts.ts').replace('randomUUID(),', 'order.number,')],
    caughtBy: ['retry-after-closed'],
  },
  {
    id: 'pays-again-during-debit',
    bug: 'A session that is complete but unpaid counts as over, so the customer can pay a second time.',
    edits: [settle.replace("hasFailed ? 'closed' : 'processing'", "'closed'")],
    caughtBy: ['delayed-payment-fails'],
  },
  {
    id: 'failed-debit-unheard',
    bug: 'The failure of a delayed payment is never noticed, so the order cannot be paid again.',
    edits: [
      webhooks.remove("case 'checkout.session.async_payment_failed':"),
      settle.replace("hasFailed ? 'closed' : 'processing'", "'processing'"),
    ],
    caughtBy: ['delayed-payment-fails'],
  },
  {
    id: 'any-age',
    bug: 'A signature is accepted for a year.',
    edits: [events.replace('signature, webhookSecret)', 'signature, webhookSecret, 365 * 86_400)')],
    caughtBy: ['notify-stale-signature'],
  },
  {
    id: 'any-amount',
    bug: "Any session on the account that carries an order's number pays that order, whatever its amount.",
    edits: [
      ...MATCH_BY_REFERENCE,
      settle.remove("if (session.amount_total !== toStripeAmount(attempt.amountFen)) return 'unknown';"),
    ],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-currency',
    bug: "Any session on the account that carries an order's number pays that order, whatever its currency.",
    edits: [...MATCH_BY_REFERENCE, settle.remove("if (session.currency !== currency) return 'unknown';")],
    caughtBy: ['notify-other-payment'],
  },
  {
    id: 'complete-means-paid',
    bug: 'A completed session counts as paid, whatever its payment_status.',
    edits: [settle.replace("session.payment_status === 'paid'", "session.status === 'complete'")],
    caughtBy: ['delayed-payment-succeeds'],
  },
  {
    id: 'items-change-after-start',
    bug: 'An order can be added to while its Checkout page is open.',
    edits: [
      inFile('src/routes/order-changes.ts').replace('if (findLiveAttempt(order.number))', 'if (false)'),
    ],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'return-page-settles',
    bug: 'Reaching the success address is taken as proof of payment.',
    edits: [
      routes.addBefore(ROUTER, "import { markPaid } from '../orders/lifecycle.ts';"),
      routes.addBefore('response.redirect(', 'markPaid(order.id, order.totalFen);'),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'return-page-waits-for-event',
    bug: 'The success address does not ask Stripe, so it shows a paid order as unpaid.',
    edits: [routes.replace('await syncOrder(order.number);\n  response.redirect(', 'response.redirect(')],
    caughtBy: ['journey-pay-before-notification'],
  },
  {
    id: 'fulfils-every-time',
    bug: 'Each report of a payment queues a shipment.',
    edits: [
      settle.remove(ONCE_ONLY),
      settle.replace(OPEN_ORDERS_ONLY, "if (order.status === 'cancelled') {"),
    ],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'guard-read-before-waiting',
    bug: 'Whether a payment is new is judged by what was read before asking Stripe.',
    edits: [
      settle.replace(
        RECORD_PAYMENT,
        `if (['open', 'processing'].includes(attempt.status)) ${RECORD_PAYMENT}`,
      ),
      settle.remove(ONCE_ONLY),
    ],
    caughtBy: ['race-notify-and-query'],
  },
  {
    id: 'last-event-wins',
    bug: 'An event that says "unpaid" sets the order back, even if it is older than the payment.',
    edits: [
      settle.replace('{ transaction }', '{ run, transaction }'),
      settle.addAfter(
        'function recordProcessing(attemptId: number): void {',
        `run("UPDATE orders SET status = 'awaiting_payment' WHERE number = ?", getAttempt(attemptId).orderNumber);`,
      ),
    ],
    caughtBy: ['events-out-of-order'],
  },
  {
    id: 'disputes-ignored',
    bug: 'A dispute is acknowledged and forgotten.',
    edits: [webhooks.remove('recordDispute(idOf(event.data.object.payment_intent));')],
    caughtBy: ['dispute-stops-goods'],
  },
  {
    id: 'early-dispute-forgotten',
    bug: 'A dispute stops only a parcel that is already queued.',
    edits: [settle.remove('if (!isDisputed(paymentIntent))')],
    caughtBy: ['dispute-before-payment'],
  },
  {
    id: 'anyone-refreshes',
    bug: 'Anyone can refresh, and so see, any order.',
    edits: [
      routes.replace(
        "/sync', async (request, response) => {\n  const order = requireOwnOrder(request);",
        "/sync', async (request, response) => {\n  const order = getOrder(request.params.number);",
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
];
