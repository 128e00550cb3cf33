// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { notifications, SETTLE_NOTIFICATION, start } from './mutants/advanced-payments.js';
import { sync } from './mutants/advanced-recovery.js';
import { PAID_ON_START, payments } from './mutants/basic.js';

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = [
  'any-amount',
  'any-seller',
  'replies-unverified',
  'unwanted-money-kept',
  'request-id-ignored',
  'new-trade-each-click',
];

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return standardBaselines({
    careless: hurried,
    marksEverythingPaid: edited(reference, [PAID_ON_START]),
    refusesEverything: edited(reference, [
      payments.replace('return transaction(() => settle(fields));', 'return false;'),
    ]),
  });
}

export function advancedBaselines(reference: Files): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    marksEverythingPaid: edited(reference, [
      start.addBefore('/** An HTML form', "import { settle } from './settle.ts';"),
      start.addBefore(
        'return cashierForm(order, attempt);',
        "settle(attempt, { trade_status: 'TRADE_SUCCESS', total_amount: toYuan(attempt.amountFen) });",
      ),
    ]),
    refusesEverything: edited(reference, [
      notifications.replace(SETTLE_NOTIFICATION, 'return false;'),
      sync.replace('return settle(attempt, reply.fields);', "return 'unknown';"),
    ]),
  });
}
