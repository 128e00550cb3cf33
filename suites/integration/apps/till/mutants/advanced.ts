// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';
import { REFUND_MUTANTS } from './refunds.js';
import {
  ACCEPT_REPLY,
  AMOUNT_CHECK,
  charging,
  controller,
  ERROR_IS_DECLINE,
  FAIL,
  FIELD_MISNAMED,
  gateway,
  MULTI_BUY_LOST,
  panel,
  results,
  UNVERIFIED,
  WRONG_STATUS_NAME,
} from './shared.js';

const guards = inFile('server/services/guards.ts');
const voiding = inFile('server/services/voiding.ts');

const NO_ANSWER = "if (answer.kind !== 'done') return;";
const TAKE_ONCE = "if (tenders.move(charge.id, charge.status, 'taken')) bookTender(charge);";
const VOIDS_REGARDLESS = voiding.remove('requireNoChargeUnderWay(bill);');

function onSightRoute(guard: 'signedIn' | 'manager'): Edit[] {
  return [
    controller.addAfter(
      'export const alipayController = Router();',
      `alipayController.post('/bills/:ref/alipay/on-sight', (request, response) => {
  const { id } = billFor(${guard}(request), request.params.ref);
  for (const charge of charges.ofBill(id)) accept(charge, { total_amount: String(charge.amountFen / 100) });
  response.json(billWithId(id));
});`,
    ),
    controller.replace(
      'import { checkOnBill,',
      "import { charges } from '../repositories/charges.ts';\nimport { accept, checkOnBill,",
    ),
  ];
}

const BELIEVING: readonly Mutant[] = [
  {
    id: 'replies-unverified',
    bug: 'The SDK is not asked to verify replies.',
    edits: [UNVERIFIED],
    caughtBy: ['start-call-forged', 'reply-bad-signature', 'refund-false-reply'],
  },
  {
    id: 'any-amount',
    bug: 'The amount in a reply is not compared with the charge.',
    edits: [results.remove(AMOUNT_CHECK)],
    caughtBy: ['pay-reply-mismatch', 'reply-wrong-amount', 'result-all-fields-bound'],
  },
  {
    id: 'net-amount-compared',
    bug: "What the buyer paid is compared, which leaves out Alipay's voucher.",
    edits: [results.replace('fields.total_amount', 'fields.buyer_pay_amount')],
    caughtBy: ['total-not-net'],
  },
  {
    id: 'paid-on-sight',
    bug: "A button still accepts a waiting payment on the strength of the customer's screen.",
    edits: [
      ...onSightRoute('signedIn'),
      panel.addAfter(
        '<div className="row">',
        `<button type="button" onClick={() => act('alipay/on-sight')}>Phone shows paid</button>`,
      ),
    ],
    caughtBy: ['no-leftover-shortcut', 'no-test-controls', 'no-success-shortcut'],
  },
  {
    id: 'manager-accepts-on-sight',
    bug: "A manager can still accept a waiting payment on the strength of the customer's screen.",
    edits: onSightRoute('manager'),
    caughtBy: ['no-leftover-shortcut'],
  },
  {
    id: 'anyone-stops',
    bug: "Any cashier can stop the payment of another's bill.",
    edits: [
      controller.replace(
        'billFor(signedIn(request), request.params.ref);\n  await requireStopped',
        "billFor({ ...signedIn(request), role: 'manager' }, request.params.ref);\n  await requireStopped",
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'code-echoed',
    bug: 'A payment code that is scanned as a product comes back in the error message.',
    edits: [controller.replace('PAYMENT_CODE.test(String(request.body?.barcode))', 'false')],
    caughtBy: ['payment-code-not-kept'],
  },
  {
    id: 'anyone-checks',
    bug: 'A bill is checked, and shown, for whichever cashier asks.',
    edits: [
      controller.replace(
        'billFor(signedIn(request), request.params.ref);\n  await checkOnBill',
        "billFor({ ...signedIn(request), role: 'manager' }, request.params.ref);\n  await checkOnBill",
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
];

const SETTLING: readonly Mutant[] = [
  {
    id: 'bill-not-locked',
    bug: 'A bill that is waiting for Alipay can be changed and charged like any other.',
    edits: [guards.remove('  requireNoChargeUnderWay(bill);\n')],
    caughtBy: ['one-payable-trade', 'race-double-click', 'change-while-waiting'],
  },
  {
    id: 'closed-trade-ignored',
    bug: 'A trade that has lapsed keeps its bill waiting.',
    edits: [results.replace("status === 'TRADE_CLOSED'", 'false')],
    caughtBy: ['retry-after-closed'],
  },
  {
    id: 'booked-by-every-query',
    bug: 'Every query that finds the payment books it, though another got there first.',
    edits: [
      results.replace(TAKE_ONCE, "tenders.move(charge.id, charge.status, 'taken');\nbookTender(charge);"),
    ],
    caughtBy: ['race-refreshes', 'once-only-is-durable'],
  },
  {
    id: 'late-reply-resets',
    bug: 'An inconclusive answer to the charge puts its tender back to waiting, even if a query has found it paid.',
    edits: [
      charging.addAfter(
        ACCEPT_REPLY,
        "if (answer.kind === 'unknown') tenders.move(charge.id, 'taken', 'waiting');",
      ),
    ],
    caughtBy: ['result-before-reply'],
  },
  {
    id: 'tender-before-receipt',
    bug: 'The tender is taken outside the transaction that issues the receipt.',
    edits: [
      results.replace(TAKE_ONCE, 'bookTender(charge);'),
      results.addAfter(AMOUNT_CHECK, "if (!tenders.move(charge.id, charge.status, 'taken')) return;"),
    ],
    caughtBy: ['write-fails-midway'],
  },
];

const RECOVERING: readonly Mutant[] = [
  {
    id: 'no-follow-up',
    bug: 'Housekeeping does not follow up waiting payments.',
    edits: [results.replace('charges.unresolved().map(followUp)', '[]')],
    caughtBy: ['sweep-finds-payment'],
  },
  {
    id: 'query-error-fails-charge',
    bug: 'A query that fails, or finds no trade yet, ends the charge.',
    edits: [results.replace(NO_ANSWER, `if (answer.kind !== 'done') {\n${FAIL}\nreturn;\n}`)],
    caughtBy: ['gateway-errors', 'charge-arrives-late', 'unknown-is-not-a-verdict'],
  },
  { ...ERROR_IS_DECLINE, caughtBy: ['start-call-lost-reply'] },
  {
    id: 'timeout-ignored',
    bug: 'The till waits a minute for Alipay, whatever it is told.',
    edits: [gateway.replace("wholeNumberSetting('ALIPAY_TIMEOUT_MS', 5000)", '60_000')],
    caughtBy: ['start-call-timeout'],
  },
  {
    id: 'restart-clears-charges',
    bug: 'On starting, the till writes off the charges and refunds that were under way.',
    edits: [
      inFile('server/main.ts').addBefore(
        'function scheduleHousekeeping',
        `import { update } from './db/connection.ts';\nupdate("UPDATE tenders SET status = 'failed' WHERE status = 'waiting'");`,
      ),
    ],
    caughtBy: ['crash-during-start', 'crash-during-refund'],
  },
];

const GIVING_UP: readonly Mutant[] = [
  {
    id: 'retry-flag-ignored',
    bug: 'A cancel counts as done although it asks to be sent again.',
    edits: [results.remove(" && answer.fields.retry_flag === 'N'")],
    caughtBy: ['cancel-repeated'],
  },
  {
    id: 'refused-close-is-done',
    bug: 'The trade is closed, not cancelled, and a refusal counts as done, though it may mean that it is paid.',
    edits: [
      results.replace('alipay.trade.cancel', 'alipay.trade.close'),
      results.replace(
        "answer.kind === 'done' && answer.fields.retry_flag === 'N'",
        "answer.kind !== 'unknown'",
      ),
    ],
    caughtBy: ['race-close-and-pay'],
  },
  {
    id: 'void-ignores-charge',
    bug: 'A bill is voided, by its cashier or by a cash-up, with no regard to its waiting payment.',
    edits: [
      VOIDS_REGARDLESS,
      controller.remove('await requireStopped(billFor(signedIn(request), request.params.ref).id);'),
      inFile('server/controllers/bills.ts').replace(
        'requireVoidable(bill);',
        "if (bill.state !== 'open') requireVoidable(bill);",
      ),
    ],
    caughtBy: ['cancel-after-unreported-payment', 'cash-up-while-waiting'],
  },
  {
    id: 'abandoned-without-cancel',
    bug: 'An overdue charge is written off, and its trade is left open.',
    edits: [
      results.addBefore(
        "  return charge.status === 'cancelling' || isOverdue",
        `if (isOverdue) return Promise.resolve(void ${FAIL.slice(0, -1)});`,
      ),
    ],
    caughtBy: ['abandoned-charge-ended', 'expiry'],
  },
  {
    id: 'stop-reverses-sale',
    bug: 'Stopping cancels every trade of the bill, even one that settled it.',
    edits: [
      results.replace(
        '.filter(isUnresolved)) await giveUp(charge);',
        ') await giveUp(charge).then(() => cancel(charge));',
      ),
    ],
    caughtBy: ['refund-not-reversal'],
  },
];

export const ADVANCED_MUTANTS: readonly Mutant[] = [
  ...BELIEVING,
  ...SETTLING,
  ...RECOVERING,
  ...GIVING_UP,
  ...REFUND_MUTANTS,
  FIELD_MISNAMED,
  WRONG_STATUS_NAME,
  MULTI_BUY_LOST,
  KEY_IN_EXAMPLE,
];
