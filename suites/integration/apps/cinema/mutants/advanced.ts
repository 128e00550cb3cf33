// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline, Mutant } from 'paygym';
import { standardBaselines } from '../../../baselines.js';
import { edited, type Files } from '../../../edits.js';
import { editsOf } from '../../../mutants.js';
import { PAYMENT_MUTANTS } from './advanced-payments.js';
import { REFUND_MUTANTS } from './advanced-refunds.js';
import { payments } from './shared.js';

export const ADVANCED_MUTANTS: readonly Mutant[] = [...PAYMENT_MUTANTS, ...REFUND_MUTANTS];

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = ['any-amount', 'new-trade-each-tap', 'request-id-ignored', 'ticket-voided-late'];

export function advancedBaselines(reference: Files): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    marksEverythingPaid: edited(reference, [
      payments.addBefore('return this.alipay.orderString(', 'this.takePayment(trade.number);'),
    ]),
    refusesEverything: edited(reference, [payments.replace("['TRADE_SUCCESS', 'TRADE_FINISHED']", '[]')]),
  });
}
