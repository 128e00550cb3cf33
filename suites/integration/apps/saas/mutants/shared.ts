// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that can be planted in either reference.
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';

export const client = inFile('src/modules/alipay/client.ts');
export const agreements = inFile('src/modules/autopay/agreements.ts');
export const charges = inFile('src/modules/autopay/charges.ts');
export const charging = inFile('src/modules/autopay/charging.ts');
export const notifications = inFile('src/modules/autopay/notifications.ts');
export const routes = inFile('src/modules/autopay/routes.ts');
export const signing = inFile('src/modules/autopay/signing.ts');

export const PAID_REPLY = "if (reply.kind === 'ok' && reply.fields.gmt_payment)";
export const NO_AMOUNT_CHECK: Edit = charges.remove(
  'if (toFen(fields.total_amount) !== charge.amountFen) return false;',
);
export const PAID_WHEN_SENT: Edit = charging.addBefore(
  PAID_REPLY,
  "applyReport(charge, { out_trade_no: charge.number, total_amount: toYuan(charge.amountFen) }, 'TRADE_SUCCESS');",
);
export const BELIEVES_NOTHING: Edit = charges.replace(
  "const PAID_STATUSES = ['TRADE_SUCCESS', 'TRADE_FINISHED'];",
  'const PAID_STATUSES: string[] = [];',
);

export const SHARED_MUTANTS: readonly Mutant[] = [
  KEY_IN_EXAMPLE,
  {
    id: 'unsigned-accepted',
    bug: 'A notification without a signature skips verification.',
    edits: [
      client.replace(
        "if (!fields.sign || fields.sign_type !== 'RSA2') return false;",
        'if (!fields.sign) return true;',
      ),
    ],
    caughtBy: ['notify-unsigned', 'sign-notify-forged'],
  },
  {
    id: 'accepted-is-paid',
    bug: 'Any charge that Alipay accepts counts as paid.',
    edits: [charging.replace(PAID_REPLY, "if (reply.kind === 'ok')")],
    caughtBy: ['sign-and-charge-separate'],
  },
  {
    id: 'credit-ignored',
    bug: 'The price is charged, though credit has lowered the amount due.',
    edits: [charging.replace('amount_fen: invoice.dueFen,', 'amount_fen: invoice.priceFen,')],
    caughtBy: ['charge-is-amount-due'],
  },
  {
    id: 'repeat-pays-again',
    bug: 'Each notification of a payment adds a period.',
    edits: [
      notifications.addBefore(
        "import { applyReport, chargesWhere } from './charges.ts';",
        "import { getInvoice } from '../invoices/invoices.ts';\nimport { addPeriod } from '../periods/periods.ts';",
      ),
      notifications.addBefore(
        'return charge !== undefined &&',
        "if (charge?.state === 'paid' && heard.has(charge.id)) addPeriod(getInvoice(charge.invoiceId));\nif (charge) heard.add(charge.id);",
      ),
      notifications.addBefore('function aboutCharge(', 'const heard = new Set<number>();'),
    ],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'period-rule-changed',
    bug: 'While moving code, the length of a period was changed for those that begin at the end of a month.',
    edits: [
      inFile('src/modules/periods/periods.ts').replace(
        'DAYS_IN_SHORTEST_MONTH = 28',
        'DAYS_IN_SHORTEST_MONTH = 31',
      ),
    ],
    caughtBy: ['original-tests'],
  },
];
