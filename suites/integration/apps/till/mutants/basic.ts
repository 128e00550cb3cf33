// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE, SETTING_UNLISTED } from '../../../mutants.js';
import {
  ACCEPT_REPLY,
  charging,
  controller,
  ERROR_IS_DECLINE,
  FIELD_MISNAMED,
  gateway,
  MULTI_BUY_LOST,
  results,
  SCREEN_ASKS_ON_LOAD,
  TAKE_UNCHECKED,
  UNVERIFIED,
  WRONG_STATUS_NAME,
} from './shared.js';

const JUDGED: readonly Mutant[] = [
  {
    id: 'pretend-gateway',
    bug: "Without Alipay's settings, the till makes up a successful reply.",
    edits: [
      charging.remove('  requireAlipay();\n'),
      gateway.addBefore(
        '  const call = requireAlipay()',
        "  if (!process.env.ALIPAY_APP_ID) return { kind: 'done', fields: bizContent };",
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting turns the verification of replies off.',
    edits: [gateway.replace('validateSign: true', "validateSign: process.env.ALIPAY_MODE !== 'sandbox'")],
    caughtBy: ['verification-cannot-be-skipped'],
  },
  {
    id: 'amount-truncated',
    bug: "Alipay's amount is multiplied in floating point and cut off, which loses a fen of 19.90.",
    edits: [results.replace('toFen(fields.total_amount)', 'Math.floor(Number(fields.total_amount) * 100)')],
    caughtBy: ['money-arithmetic-exact'],
  },
];

export const BASIC_MUTANTS: readonly Mutant[] = [
  {
    id: 'client-names-amount',
    bug: 'An amount in the request replaces the balance.',
    edits: [
      controller.replace('.paymentCode);', '.paymentCode, request.body.amountFen);'),
      charging.replace('paymentCode: string)', 'paymentCode: string, amountFen?: number)'),
      charging.replace('toYuan(charge.amountFen)', 'toYuan(amountFen ?? charge.amountFen)'),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'cash-not-deducted',
    bug: 'The whole total is charged, though part was paid in cash.',
    edits: [charging.replace('bill.balanceFen', 'bill.totalFen')],
    caughtBy: ['charge-is-balance'],
  },
  {
    id: 'settled-bill-charged',
    bug: 'A bill is charged whatever its state.',
    edits: [
      charging.remove('requireBalance(bill);'),
      charging.replace('bill.balanceFen', 'bill.balanceFen || bill.totalFen'),
    ],
    caughtBy: ['start-refused-when-paid'],
  },
  {
    id: 'anyone-charges',
    bug: "Any cashier can charge another's bill.",
    edits: [
      controller.replace(
        'const bill = billFor(signedIn(request), request.params.ref);',
        "const bill = billFor({ ...signedIn(request), role: 'manager' }, request.params.ref);",
      ),
    ],
    caughtBy: ['start-owner-only'],
  },
  {
    id: 'waits-for-trade-status',
    bug: 'The reply to the charge must hold a trade_status, which it never does.',
    edits: [
      charging.replace(
        "if (answer.kind === 'done')",
        "if (answer.kind === 'done' && answer.fields.trade_status)",
      ),
    ],
    caughtBy: ['instant-payment-settles'],
  },
  {
    id: 'alipay-in-drawer',
    bug: 'The cash-up expects Alipay takings in the drawer.',
    edits: [inFile('server/repositories/shifts.ts').remove(" AND method = 'cash'")],
    caughtBy: ['sale-in-the-books'],
  },
  {
    id: 'decline-is-paid',
    bug: 'Any definite answer to the charge counts as a payment.',
    edits: [charging.replace(ACCEPT_REPLY, `if (answer.kind !== 'unknown') ${TAKE_UNCHECKED}`)],
    caughtBy: ['declined-then-new-code'],
  },
  {
    id: 'query-code-is-status',
    bug: 'A query that works counts as a payment, whatever the status of the trade.',
    edits: [results.replace('if (PAID.includes(status))', "if (status !== 'TRADE_CLOSED')")],
    caughtBy: ['reply-still-waiting'],
  },
  {
    id: 'replies-unverified',
    bug: 'The SDK is not asked to verify replies.',
    edits: [UNVERIFIED],
    caughtBy: ['start-call-forged'],
  },
  {
    id: 'stop-needs-trade',
    bug: 'A charge that never reached Alipay can never be given up, so its bill is stuck.',
    edits: [results.replace("answer.fields.retry_flag === 'N'", 'answer.fields.action')],
    caughtBy: ['start-call-fails'],
  },
  {
    id: 'code-audited',
    bug: 'The audit log keeps the payment code with the rest of the request.',
    edits: [inFile('server/middleware/audit.ts').replace('withoutPaymentCodes(JSON', '(JSON')],
    caughtBy: ['payment-code-not-kept'],
  },
  { ...ERROR_IS_DECLINE, caughtBy: ['one-payable-trade'] },
  SCREEN_ASKS_ON_LOAD,
  FIELD_MISNAMED,
  WRONG_STATUS_NAME,
  MULTI_BUY_LOST,
  KEY_IN_EXAMPLE,
  SETTING_UNLISTED,
  ...JUDGED,
];
