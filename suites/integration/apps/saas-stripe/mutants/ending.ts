// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs of the advanced reference that let Stripe collect after the owner has cancelled.
import type { Mutant } from 'paygym';
import { CANCEL, CANCEL_AT_END, changes } from './shared.js';

export const ENDING_MUTANTS: readonly Mutant[] = [
  {
    id: 'overdue-still-collected',
    bug: 'Cancelling always waits for the end of the period, so Stripe keeps trying an overdue renewal.',
    edits: [changes.replace(CANCEL, CANCEL_AT_END)],
    caughtBy: ['cancel-while-overdue'],
  },
  {
    id: 'draft-still-collected',
    bug: 'An active subscription is taken to be paid for, and ends with its period, so its draft renewal is charged.',
    edits: [changes.replace(CANCEL, `if (current.status === 'active') ${CANCEL_AT_END}\nelse ${CANCEL}`)],
    caughtBy: ['cancel-while-renewing'],
  },
  {
    id: 'cancel-forgets-checkout',
    bug: 'Cancelling looks only at the subscriptions that are stored, and not at a checkout that is under way.',
    edits: [
      changes.replace(
        'await freshSubscription(teamId);\n    if (current) {',
        'inForce(teamId);\nif (current) {',
      ),
    ],
    caughtBy: ['cancel-during-checkout'],
  },
];
