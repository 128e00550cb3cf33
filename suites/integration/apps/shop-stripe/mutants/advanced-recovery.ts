// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in recovering from faults, and in closing orders.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { RECORD_PAYMENT, settle } from './advanced-payments.js';
import { client } from './shared.js';

export const sync = inFile('src/payments/sync.ts');
const close = inFile('src/payments/close.ts');

export const NO_TRANSACTION = settle.replace(
  RECORD_PAYMENT,
  'recordPayment(attempt.id, idOf(session.payment_intent));',
);

export const RECOVERY_MUTANTS: readonly Mutant[] = [
  {
    id: 'no-sweep',
    bug: 'No job looks for payments whose event was lost.',
    edits: [inFile('src/jobs/index.ts').replace('expireOrders, sweepPayments,', 'expireOrders,')],
    caughtBy: ['crash-forgets-nothing'],
  },
  {
    id: 'error-means-failed',
    bug: 'A query that ends in an error gives the session up.',
    edits: [
      sync.replace('type SessionState, settle', 'recordClosed, type SessionState, settle'),
      sync.addBefore(
        "if (reply.kind !== 'ok') return 'unknown';",
        "if (reply.kind !== 'ok') recordClosed(attempt.id);",
      ),
    ],
    caughtBy: ['gateway-errors'],
  },
  {
    id: 'timeout-ignored',
    bug: 'The app waits as long as the SDK does by default, whatever it is told.',
    edits: [client.remove("timeout: numberSetting('STRIPE_TIMEOUT_MS', 10_000),")],
    caughtBy: ['gateway-timeout'],
  },
  {
    id: 'no-transaction',
    bug: 'The payment and the shipment are written one after the other.',
    edits: [NO_TRANSACTION],
    caughtBy: ['write-fails-midway'],
  },
  {
    id: 'closes-without-asking',
    bug: 'Cancelling and expiry give the session up without a word to Stripe.',
    edits: [
      close.replace('type SessionState, settle', 'recordClosed, type SessionState, settle'),
      close.replace(
        'const state = attempt && (await closeAttempt(attempt));',
        "if (attempt) recordClosed(attempt.id);\nconst state: string = 'closed';",
      ),
    ],
    caughtBy: ['cancel-closes-trade', 'expiry'],
  },
  {
    id: 'expiring-assumed-to-work',
    bug: "Stripe's refusal to expire a session is taken to mean that it has expired already.",
    edits: [
      close.replace('type SessionState, settle', 'recordClosed, type SessionState, settle'),
      close.replace(
        'return syncAttempt(getAttempt(attempt.id));',
        "{\nrecordClosed(attempt.id);\nreturn 'closed';\n}",
      ),
    ],
    caughtBy: ['race-close-and-pay'],
  },
  {
    id: 'failed-expiry-forgotten',
    bug: 'A session that could not be expired is given up, and its order is cancelled.',
    edits: [
      close.replace('type SessionState, settle', 'recordClosed, type SessionState, settle'),
      close.replace(
        "throw new HttpError(503, 'We could not close the payment with Stripe. Please try again shortly.');",
        'if (attempt) recordClosed(attempt.id);',
      ),
    ],
    caughtBy: ['close-fails'],
  },
  {
    id: 'expires-during-debit',
    bug: 'An order is cancelled when its time is up, though its payment is on its way.',
    edits: [close.replace("if (state === 'processing')", 'if (false)')],
    caughtBy: ['delayed-payment-outlives-order'],
  },
  {
    id: 'unwanted-money-kept',
    bug: 'A payment for an order that is no longer open is acknowledged and forgotten.',
    edits: [settle.replace('    returnSurplus(attempt);', "    setAttemptStatus(attempt.id, 'surplus');")],
    caughtBy: ['second-payment-returned'],
  },
];
