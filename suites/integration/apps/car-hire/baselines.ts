// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { freezes, holds } from './mutants/shared.js';

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = [
  'any-amount',
  'replies-unverified',
  'raw-charges-captured',
  'pending-captures-not-counted',
];

const LINK_SAVED = 'holds.saveLink(hold.id, link);';
const BELIEVES_NOTHING = freezes.replace('return fields.auth_no;', 'return undefined;');

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return standardBaselines({
    careless: hurried,
    marksEverythingPaid: edited(reference, [holds.addAfter(LINK_SAVED, "this.#recordFreeze(hold, '');")]),
    refusesEverything: edited(reference, [BELIEVES_NOTHING]),
  });
}

export function advancedBaselines(reference: Files): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    marksEverythingPaid: edited(reference, [
      holds.addAfter(LINK_SAVED, "this.#books.recordFreeze(hold.id, '');"),
    ]),
    refusesEverything: edited(reference, [BELIEVES_NOTHING]),
  });
}
