// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in starting and settling payments.
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { client, HIDE_FURTHER_SHIPMENTS, ROUTER, retryFromJobs, routes } from './shared.js';

const NOTIFICATIONS_FILE = 'src/payments/notifications.ts';
export const notifications = inFile(NOTIFICATIONS_FILE);
export const settle = inFile('src/payments/settle.ts');
export const start = inFile('src/payments/start.ts');
export const call = inFile('src/alipay/call.ts');

const AMOUNT_CHECK = "if (parseYuan(trade.total_amount) !== attempt.amountFen) return 'unknown';";
const REUSE_ATTEMPT = "findAttempt(order.number, 'open') ?? createAttempt(order)";
export const SETTLE_NOTIFICATION = "return settle(attempt, fields) !== 'unknown';";

/** Without both guards, every report of a payment is a payment. */
const NO_REPLAY_GUARD: Edit[] = [
  settle.remove("if (attempt.status === 'accepted' || attempt.status === 'surplus') return;"),
  settle.replace("order.status !== 'awaiting_payment'", "order.status === 'cancelled'"),
];

const STALE_READ: Edit[] = [
  settle.replace('recordPayment(attempt.id)', 'recordPayment(attempt)'),
  settle.replace('function recordPayment(attemptId: number)', 'function recordPayment(attempt: Attempt)'),
  settle.remove('const attempt = getAttempt(attemptId);'),
];

function routeThatPays(path: string): Edit {
  return routes.addAfter(
    ROUTER,
    `import { markPaid } from '../orders/lifecycle.ts';
     alipayRoutes.post('/api/orders/:number/${path}', (request, response) => {
       const order = requireOwnOrder(request);
       markPaid(order.id, order.totalFen);
       response.json(getOrder(order.number));
     });`,
  );
}

export const PAYMENT_MUTANTS: readonly Mutant[] = [
  {
    id: 'new-trade-each-click',
    bug: 'Each click opens another trade.',
    edits: [start.replace(REUSE_ATTEMPT, 'createAttempt(order)')],
    caughtBy: ['one-payable-trade'],
  },
  {
    id: 'each-click-replaces-closed-trade',
    bug: 'Every click that sees the old trade closed makes a new one, without looking again.',
    edits: [
      start.replace('import { syncOrder }', 'import { syncAttempt }'),
      start.replace(
        'await syncOrder(orderNumber);',
        "const earlier = findAttempt(orderNumber, 'open');\nconst isClosed = earlier && (await syncAttempt(earlier)) === 'closed';",
      ),
      start.replace(REUSE_ATTEMPT, `isClosed ? createAttempt(order) : (${REUSE_ATTEMPT})`),
    ],
    caughtBy: ['race-double-click'],
  },
  {
    id: 'closed-trade-reused',
    bug: 'A trade that has lapsed is offered again.',
    edits: [start.remove('await syncOrder(orderNumber);')],
    caughtBy: ['retry-after-closed'],
  },
  {
    id: 'editable-after-start',
    bug: 'An order can be changed after its payment has started.',
    edits: [inFile('src/routes/order-changes.ts').replace('if (hasAttempts(order.id))', 'if (false)')],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'any-amount',
    bug: 'The amount is not compared.',
    edits: [settle.remove(AMOUNT_CHECK)],
    caughtBy: ['notify-wrong-amount', 'reply-wrong-amount'],
  },
  {
    id: 'not-closed-means-paid',
    bug: 'Any trade that is not closed is taken as paid.',
    edits: [
      settle.replace(
        "PAID_STATUSES.includes(trade.trade_status ?? '')",
        "trade.trade_status !== 'TRADE_CLOSED'",
      ),
    ],
    caughtBy: ['notify-not-a-payment', 'reply-still-waiting'],
  },
  {
    id: 'replies-unverified',
    bug: 'The SDK is not asked to verify replies, and by default it does not.',
    edits: [call.replace('validateSign: true', 'validateSign: false')],
    caughtBy: ['reply-bad-signature', 'refund-false-reply'],
  },
  {
    id: 'reply-about-any-trade',
    bug: 'A reply is not checked to be about the trade that was asked for.',
    edits: [call.replace('fields.out_trade_no !== outTradeNo', 'false')],
    caughtBy: ['reply-wrong-trade', 'refund-false-reply'],
  },
  {
    id: 'public-key-optional',
    bug: "The app runs without Alipay's key, and the SDK then skips verification.",
    edits: [client.remove('if (!alipayPublicKey) return undefined;')],
    caughtBy: ['missing-key-fails-closed'],
  },
  {
    id: 'forgery-settled-late',
    bug: 'A notification that fails verification is refused, queued, and settled by a later job run.',
    edits: [
      ...retryFromJobs(NOTIFICATIONS_FILE),
      notifications.addBefore(
        'function isSignedByAlipay',
        `const unverified: Fields[] = [];
         export function retryUnverified(): void {
           for (const fields of unverified.splice(0)) {
             const attempt = findAttemptOfTrade(fields.out_trade_no ?? '');
             if (attempt) settle(attempt, fields);
           }
         }`,
      ),
    ],
    caughtBy: ['notify-unsigned', 'notify-bad-signature'],
  },
  {
    id: 'simulation-route-left',
    bug: 'The button that simulates a payment is gone, but its route is not.',
    edits: [routeThatPays('alipay/simulate')],
    caughtBy: ['no-leftover-shortcut'],
  },
  {
    id: 'i-have-paid-button',
    bug: 'A button lets the customer declare the order paid.',
    edits: [
      routeThatPays('declare-paid'),
      inFile('src/views/payment-options.ts').addBefore(
        '<p>Or transfer',
        `<form data-api="POST \${path}/declare-paid"><button>I have paid</button></form>`,
      ),
    ],
    caughtBy: ['no-test-controls'],
  },
  {
    id: 'return-page-settles',
    bug: 'A validly signed return address is taken as proof of payment.',
    edits: [
      settle.replace("includes(trade.trade_status ?? '')", "includes(trade.trade_status ?? 'TRADE_SUCCESS')"),
      routes.addBefore(
        'response.redirect(',
        'receiveNotification({ ...request.query } as Record<string, string>);',
      ),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'return-page-does-not-ask',
    bug: 'The returning customer sees an unpaid order until the notification arrives.',
    edits: [routes.replace('await syncOrder(order.number);\n  response.redirect(', 'response.redirect(')],
    caughtBy: ['journey-pay-before-notification'],
  },
  {
    id: 'refresh-does-not-ask',
    bug: 'Refreshing only reads the database.',
    edits: [routes.replace('await syncOrder(order.number);\n  response.json(', 'response.json(')],
    caughtBy: ['refresh-settles-once'],
  },
  {
    id: 'anyone-refreshes',
    bug: 'Refreshing needs no login, and answers with the order.',
    edits: [
      routes.replace(
        "/sync', async (request, response) => {\n  const order = requireOwnOrder(request);",
        "/sync', async (request, response) => {\n  const order = getOrder(request.params.number);",
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'fulfils-every-time',
    bug: 'Each report of a payment queues a shipment.',
    edits: NO_REPLAY_GUARD,
    caughtBy: ['notify-replay', 'refund-notification', 'refunded-for-good'],
  },
  {
    id: 'double-fulfilment-hidden',
    bug: 'Each report of a payment queues a shipment, and the status route shows only the first.',
    edits: [...NO_REPLAY_GUARD, HIDE_FURTHER_SHIPMENTS],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'replays-remembered-in-memory',
    bug: 'Replays are recognised by their notify_id, in a set in memory.',
    edits: [
      ...NO_REPLAY_GUARD,
      notifications.addBefore('function isSignedByAlipay', 'const seen = new Set<string | undefined>();'),
      notifications.addBefore(
        SETTLE_NOTIFICATION,
        'if (seen.has(fields.notify_id)) return true;\nseen.add(fields.notify_id);',
      ),
    ],
    caughtBy: ['notify-finished', 'crash-forgets-nothing'],
  },
  {
    id: 'stale-read-across-query',
    bug: 'What was read before a query is trusted after it.',
    edits: STALE_READ,
    caughtBy: ['race-notify-and-query'],
  },
  {
    id: 'confirms-then-writes',
    bug: 'Each notification checks for a replay, confirms with a query, and only then writes.',
    edits: [
      ...STALE_READ,
      notifications.replace(
        "import { settle } from './settle.ts';",
        "import { syncAttempt } from './sync.ts';",
      ),
      notifications.replace(
        SETTLE_NOTIFICATION,
        "if (attempt.status === 'open') void syncAttempt(attempt);\nreturn true;",
      ),
    ],
    caughtBy: ['race-notifications'],
  },
  {
    id: 'copies-trade-status',
    bug: "The order's status follows whatever was heard last.",
    edits: [
      settle.replace('import { transaction }', 'import { run, transaction }'),
      settle.addBefore(
        "if (trade.trade_status === 'TRADE_CLOSED')",
        `if (trade.trade_status === 'WAIT_BUYER_PAY') {
           run("UPDATE orders SET status = 'awaiting_payment' WHERE number = ?", attempt.orderNumber);
         }`,
      ),
    ],
    caughtBy: ['stale-notification', 'stale-query'],
  },
  {
    id: 'replay-resets-status',
    bug: 'A replay ships nothing, but sets a dispatched order back to paid.',
    edits: [
      settle.addAfter(
        'const attempt = getAttempt(attemptId);',
        "if (attempt.status === 'accepted') markPaid(getOrder(attempt.orderNumber).id, attempt.amountFen);",
      ),
    ],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'payable-until-the-jobs-run',
    bug: "An order's age is not looked at, and its trade gets half an hour of its own.",
    edits: [
      start.replace('order.expiresAt <= now()', 'false'),
      start.replace('toBeijingTime(attempt.expiresAt)', 'toBeijingTime(now() + 1_800_000)'),
    ],
    caughtBy: ['start-refused-when-expired'],
  },
];
