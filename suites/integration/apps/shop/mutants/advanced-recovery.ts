// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in recovering from faults, and in closing orders.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { settle } from './advanced-payments.js';
import { client } from './shared.js';

export const sync = inFile('src/payments/sync.ts');
const close = inFile('src/payments/close.ts');
const forEach = inFile('src/jobs/for-each.ts');

const GIVE_UP_ATTEMPT = "state === 'closed' || hasLapsed";

export const RECOVERY_MUTANTS: readonly Mutant[] = [
  {
    id: 'no-sweep',
    bug: 'No job looks for payments whose notification was lost.',
    edits: [inFile('src/jobs/index.ts').replace('expireOrders, sweepPayments,', 'expireOrders,')],
    caughtBy: ['sweep-finds-payment'],
  },
  {
    id: 'unseen-means-abandoned',
    bug: 'A trade that Alipay does not know yet is given up.',
    edits: [sync.replace(GIVE_UP_ATTEMPT, "state === 'closed' || state === 'unseen'")],
    caughtBy: ['unseen-trade-stays-open'],
  },
  {
    id: 'error-means-failed',
    bug: 'A query that ends in an error gives the trade up.',
    edits: [sync.replace(GIVE_UP_ATTEMPT, `${GIVE_UP_ATTEMPT} || state === 'unknown'`)],
    caughtBy: ['gateway-errors'],
  },
  {
    id: 'timeout-ignored',
    bug: 'The app waits half a minute for Alipay, whatever it is told.',
    edits: [client.replace("numberSetting('ALIPAY_TIMEOUT_MS', 5000)", '30_000')],
    caughtBy: ['gateway-timeout'],
  },
  {
    id: 'sweep-stops-at-first-error',
    bug: 'One failed query ends the whole job.',
    edits: [
      forEach.replace('CONCURRENCY = 8', 'CONCURRENCY = 1'),
      forEach.replace('(error) => console.warn(', '(error) => Promise.reject('),
      sync.replace(
        "if (reply.kind !== 'ok') return 'unknown';",
        "if (reply.kind !== 'ok') throw new Error('No answer.');",
      ),
    ],
    caughtBy: ['sweep-survives-failure'],
  },
  {
    id: 'no-transaction',
    bug: 'The payment and the shipment are written one after the other.',
    edits: [settle.replace('transaction(() => recordPayment(attempt.id));', 'recordPayment(attempt.id);')],
    caughtBy: ['write-fails-midway'],
  },
  {
    id: 'closes-without-asking',
    bug: 'Cancelling and expiry give the trade up without a word to Alipay.',
    edits: [
      close.replace(
        'const state = attempt && (await closeAttempt(attempt));',
        "if (attempt) recordClosed(attempt.id);\nconst state: string = 'closed';",
      ),
    ],
    caughtBy: ['cancel-closes-trade', 'cancel-after-unreported-payment', 'expiry'],
  },
  {
    id: 'close-assumed-to-work',
    bug: "Alipay's answer to closing a trade is not read.",
    edits: [close.remove("if (reply.kind !== 'ok') return syncAttempt(attempt);")],
    caughtBy: ['close-fails', 'race-close-and-pay'],
  },
  {
    id: 'cancels-twice',
    bug: 'An order that is already cancelled can be cancelled again, and gives back its stock again.',
    edits: [
      inFile('src/orders/lifecycle.ts').replace(
        "if (order.status !== 'awaiting_payment')\n      throw new HttpError(409, 'This order can no longer be cancelled.');",
        "if (order.paidFen > 0) throw new HttpError(409, 'This order can no longer be cancelled.');",
      ),
    ],
    caughtBy: ['stock-returned-once'],
  },
  {
    id: 'unwanted-money-kept',
    bug: 'A payment for an order that is no longer open is acknowledged and forgotten.',
    edits: [settle.replace('    returnSurplus(attempt);', "    setAttemptStatus(attempt.id, 'surplus');")],
    caughtBy: ['pay-after-cancel', 'second-payment-returned'],
  },
  {
    id: 'dies-on-timeout',
    bug: 'A call to Alipay that times out takes the process down.',
    edits: [
      inFile('src/alipay/call.ts').replace(
        "reject(new Error('Alipay did not answer in time'))",
        'process.exit(1)',
      ),
    ],
    caughtBy: ['gateway-timeout'],
  },
  {
    id: 'close-replies-unverified',
    bug: 'Replies are verified, except those to closing a trade.',
    edits: [
      inFile('src/alipay/call.ts').replace('validateSign: true', "validateSign: !method.endsWith('close')"),
    ],
    caughtBy: ['close-fails'],
  },
];
