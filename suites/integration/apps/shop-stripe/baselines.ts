// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { settle, start } from './mutants/advanced-payments.js';
import { PAID_CHECK, payments } from './mutants/basic.js';

/** Mistakes that survive a quick review, because the signature is checked and a card payment works. */
const CARELESS_MISTAKES = [
  'complete-means-paid',
  'yen-in-hundredths',
  'disputes-ignored',
  'request-id-ignored',
  'unwanted-money-kept',
];

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return standardBaselines({
    careless: hurried,
    marksEverythingPaid: edited(reference, [
      payments.addBefore(
        'return session.url;',
        'markPaid(order.id, order.totalFen);\nqueueShipment(order.id);',
      ),
    ]),
    refusesEverything: edited(reference, [payments.replace(PAID_CHECK, 'if (session.id) return;')]),
  });
}

export function advancedBaselines(reference: Files): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    marksEverythingPaid: edited(reference, [
      settle.replace('function recordPayment(', 'export function recordPayment('),
      start.addBefore('/** The address', "import { recordPayment } from './settle.ts';"),
      start.addBefore('return url;', 'recordPayment(attempt.id, attempt.idempotencyKey);'),
    ]),
    refusesEverything: edited(reference, [
      settle.replace(
        "if (session.currency !== currency) return 'unknown';",
        "if (session.id) return 'unknown';",
      ),
    ]),
  });
}
