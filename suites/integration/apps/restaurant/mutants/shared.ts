// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in the files that both references share.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';

export const account = inFile('noodlebar/alipay/account.py');
export const codes = inFile('noodlebar/alipay/codes.py');
export const views = inFile('noodlebar/alipay/views.py');
export const wiring = inFile('noodlebar/wiring.py');

export const SIGNATURE_CHECK = 'if not self.alipay_signed(message, fields.get("sign", "")):';
export const ANY_APP = account.remove('fields.get("app_id") == self.app_id and ');

export const SHARED_MUTANTS: readonly Mutant[] = [
  KEY_IN_EXAMPLE,
  {
    id: 'any-signature',
    bug: 'A notification only has to carry a signature, not a valid one.',
    edits: [account.replace(SIGNATURE_CHECK, 'if not fields.get("sign"):')],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'wrong-acknowledgement',
    bug: 'Notifications are answered with "ok".',
    edits: [views.replace('"success"', '"ok"')],
    caughtBy: ['happy-path'],
  },
  {
    id: 'waiter-call-lost',
    bug: 'Calling a waiter no longer does anything.',
    edits: [inFile('noodlebar/web/guests.py').remove('sitting.wants_waiter = True')],
    caughtBy: ['original-tests'],
  },
];
