// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { settling } from './mutants/advanced-payments.js';
import { payments, START_PAYING, views } from './mutants/shared.js';

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = ['any-amount', 'any-app', 'replies-unverified', 'request-id-ignored'];

const PAID_ON_START = [
  views.addBefore('blueprint = Blueprint', 'from clinic import booking'),
  views.addAfter(START_PAYING, '    booking.confirm(due := appointments.get(code), due.fee, "alipay")'),
];

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return standardBaselines({
    careless: hurried,
    marksEverythingPaid: edited(reference, PAID_ON_START),
    refusesEverything: edited(reference, [
      payments.replace('if not alipay.is_our_notification(fields):', 'if True:'),
    ]),
  });
}

export function advancedBaselines(reference: Files): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    marksEverythingPaid: edited(reference, PAID_ON_START),
    refusesEverything: edited(reference, [
      settling.replace('if alipay.amount_in(report, "total_amount") != trade.amount:', 'if True:'),
    ]),
  });
}
