// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline, Mutant } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { settling } from './mutants/advanced-payments.js';
import { codes, views } from './mutants/shared.js';

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = [
  'any-amount',
  'replies-unverified',
  'move-unnoticed',
  'cash-back-unaware',
  'request-id-ignored',
];

const PAID_ON_START = views.addBefore(
  '        return {"qr_code": qr_code',
  '        with self.house.work() as work:\n' +
    '            codes.ordering.settle(work, self.own_chit(work, code), Tender.ALIPAY, code)',
);
const TENDER_IMPORT = views.addAfter(
  'from flask import request',
  'from noodlebar.domain.model import Tender',
);

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return standardBaselines({
    careless: hurried,
    marksEverythingPaid: edited(reference, [PAID_ON_START, TENDER_IMPORT]),
    refusesEverything: edited(reference, [codes.replace('if code is None or ', 'if True or ')]),
  });
}

export function advancedBaselines(reference: Files, mutants: readonly Mutant[]): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(mutants, CARELESS_MISTAKES)),
    marksEverythingPaid: edited(reference, [PAID_ON_START, TENDER_IMPORT]),
    refusesEverything: edited(reference, [settling.replace('if code is None or ', 'if True or ')]),
  });
}
