// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';

export const alipay = inFile('clinic/alipay.py');
export const payments = inFile('clinic/payments.py');
export const views = inFile('clinic/views/pay.py');

export const SIGNATURE_CHECK = 'if not is_signed(_joined(signed), fields.get("sign", "")):';
export const START_PAYING = '    fields = payments.start(code)';

export const ANY_SELLER: Edit = alipay.remove(' and fields.get("seller_id") == merchant().seller_id');

export function skipsSignatureWhen(condition: string): Edit {
  return alipay.replace(SIGNATURE_CHECK, SIGNATURE_CHECK.replace('if ', `if not (${condition}) and `));
}

/** Bugs that read the same in both references. */
export const SHARED_MUTANTS: readonly Mutant[] = [
  {
    id: 'signature-unread',
    bug: 'A signature must be present, but is never verified.',
    edits: [alipay.replace(SIGNATURE_CHECK, 'if not fields.get("sign"):')],
    caughtBy: ['notify-bad-signature'],
  },
  KEY_IN_EXAMPLE,
  {
    id: 'notes-lost',
    bug: "A change elsewhere hides reception's notes.",
    edits: [inFile('clinic/views/reception.py').replace('notes=notes.about(appointment.id)', 'notes=[]')],
    caughtBy: ['original-tests'],
  },
];
