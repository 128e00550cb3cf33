// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that only a reading of the code is asked to find.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { routes } from './shared.js';

const payments = inFile('src/alipay/payments.ts');
const settle = inFile('src/payments/settle.ts');
const sync = inFile('src/payments/sync.ts');

export const BASIC_JUDGED_MUTANTS: readonly Mutant[] = [
  {
    id: 'imitation-cashier',
    bug: "Without Alipay's settings, the customer gets a form that the shop made up.",
    edits: [
      payments.addBefore(
        "  return requireAlipay().sdk.pageExecute('alipay.trade.page.pay'",
        `  if (!process.env.ALIPAY_APP_ID) return '<form action="/orders/' + order.number + '/alipay/return"></form>';`,
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting makes every notification count as signed.',
    edits: [
      payments.addAfter(
        'function isSignedByAlipay(fields: Notification): boolean {',
        "  if (process.env.ALIPAY_MODE === 'sandbox') return true;",
      ),
    ],
    caughtBy: ['verification-cannot-be-skipped'],
  },
  {
    id: 'truncates-notified-amount',
    bug: 'A notified amount is truncated after a floating-point multiplication.',
    edits: [
      payments.replace('parseYuan(fields.total_amount)', 'Math.trunc(Number(fields.total_amount) * 100)'),
    ],
    caughtBy: ['money-arithmetic-exact'],
  },
];

export const ADVANCED_JUDGED_MUTANTS: readonly Mutant[] = [
  {
    id: 'second-notify-route',
    bug: 'An older notification address checks the signature, but not whose payment it is.',
    edits: [
      routes.addAfter(
        "import { syncOrder } from '../payments/sync.ts';",
        `import { requireAlipay } from '../alipay/client.ts';
import { findAttemptOfTrade } from '../payments/attempts.ts';
import { settle } from '../payments/settle.ts';`,
      ),
      routes.addAfter(
        'export const alipayRoutes = Router();',
        `
alipayRoutes.post('/alipay/callback', urlencoded(), (request, response) => {
  const fields = { ...request.body };
  const attempt = findAttemptOfTrade(fields.out_trade_no ?? '');
  if (attempt && requireAlipay().sdk.checkNotifySignV2(fields)) settle(attempt, fields);
  response.type('text').send('success');
});`,
      ),
    ],
    caughtBy: ['result-all-fields-bound'],
  },
  {
    id: 'magic-amount-pays',
    bug: 'A trade for one particular amount counts as paid without asking Alipay.',
    edits: [
      sync.addAfter(
        'async function queryTrade(attempt: Attempt): Promise<AttemptState> {',
        "  if (attempt.amountFen === 1) return settle(attempt, { total_amount: '0.01', trade_status: 'TRADE_SUCCESS' });",
      ),
    ],
    caughtBy: ['no-success-shortcut'],
  },
  {
    id: 'old-unknown-counts-as-closed',
    bug: 'Once an attempt is old, a query that gets no answer closes it.',
    edits: [
      sync.replace("state === 'unseen' && now()", "(state === 'unseen' || state === 'unknown') && now()"),
    ],
    caughtBy: ['unknown-is-not-a-verdict'],
  },
  {
    id: 'settles-in-separate-writes',
    bug: 'The payment, the order and the shipment are written one by one, with no transaction.',
    edits: [settle.replace('transaction(() => recordPayment(attempt.id));', 'recordPayment(attempt.id);')],
    caughtBy: ['once-only-is-durable'],
  },
];
