// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';
import { SETTLING_MUTANTS } from './settling.js';
import {
  AMOUNT_CHECK,
  client,
  freezes,
  holds,
  OLD_DEPOSIT_ACCEPTED,
  routes,
  SIGNATURE_CHECK,
  WAITING_COUNTS_AS_FROZEN,
  WAIVER_DROPPED,
} from './shared.js';

const books = inFile('src/services/hold-books.ts');

const ONCE_ONLY = "if (hold.state !== 'waiting') return;";
const FIND_HOLD = "const hold = this.repositories.holds.byOrderNo(fields.out_order_no ?? '');";
const QUERY = 'const standing = await queryFreeze(this.#alipay, hold);';

const FREEZING: readonly Mutant[] = [
  {
    id: 'new-hold-each-click',
    bug: 'Every request for a code makes a new hold.',
    edits: [holds.replace("holds.latest(id, 'waiting') ?? holds.add(booking)", 'holds.add(booking)')],
    caughtBy: ['one-payable-trade', 'race-double-click'],
  },
  {
    id: 'signature-unchecked',
    bug: "A notification's signature is not checked.",
    edits: [client.remove(SIGNATURE_CHECK)],
    caughtBy: ['notify-unsigned', 'notify-bad-signature'],
  },
  {
    id: 'any-amount',
    bug: 'The frozen amount is not compared with the deposit.',
    edits: [freezes.remove(AMOUNT_CHECK)],
    caughtBy: ['notify-wrong-amount', 'reply-wrong-amount'],
  },
  {
    id: 'any-app',
    bug: "A notification for another merchant's application counts.",
    edits: [client.remove('if (fields.app_id !== appId) return false;')],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'matches-by-reference',
    bug: "A notification is matched by the booking's reference at the start of its number, and no further.",
    edits: [
      holds.replace(
        FIND_HOLD,
        `const booking = this.repositories.bookings.byReference(fields.out_order_no?.split('_')[0] ?? '');
        const hold = booking && this.repositories.holds.live(booking.id).at(-1);`,
      ),
      freezes.remove('if (!isAboutFreeze(fields, hold)) return undefined;'),
    ],
    caughtBy: ['notify-unknown-order', 'notify-reference-mismatch'],
  },
  {
    id: 'replies-unverified',
    bug: "The signatures of Alipay's replies are not checked.",
    edits: [client.replace('validateSign: true', 'validateSign: false')],
    caughtBy: ['reply-bad-signature', 'capture-reply-forged'],
  },
  {
    id: 'release-notice-ignored',
    bug: 'A notification that the hold has ended is acknowledged, and the key pass stays valid.',
    edits: [holds.remove('if (Money.parse(fields.rest_amount)?.isZero) this.#endIfIdle(hold);')],
    caughtBy: ['events-out-of-order'],
  },
  {
    id: 'collection-asks-nobody',
    bug: 'Only a notification tells the firm that a hold has ended, so a lost one lets the car go.',
    edits: [holds.remove("if (kind === 'over') this.#endIfIdle(hold);")],
    caughtBy: ['events-out-of-order'],
  },
  {
    id: 'dead-code-offered-again',
    bug: 'A code that has timed out still counts as waiting, so the customer never gets another.',
    edits: [holds.remove("if (standing.kind === 'over') return this.#books.recordEnd(hold.id);")],
    caughtBy: ['retry-after-closed'],
  },
  {
    id: 'lapsed-booking-forgotten',
    bug: 'Reservations lapse before their holds are looked at, and the jobs then leave those holds alone.',
    edits: [
      inFile('src/services/index.ts').replace('chores.unshift(', 'chores.push('),
      holds.addBefore(
        'await this.followUp(bookingId).catch(',
        "if (this.repositories.bookings.get(bookingId).status === 'lapsed') continue;",
      ),
    ],
    caughtBy: ['no-show-fee'],
  },
  {
    id: 'pass-for-each-report',
    bug: 'Every report of the same freeze issues another key pass.',
    edits: [
      books.addBefore(
        ONCE_ONLY,
        "if (hold.state === 'frozen') this.repositories.deposits.issuePass(hold.bookingId, '123456');",
      ),
    ],
    caughtBy: ['notify-replay', 'race-notify-and-query'],
  },
  {
    id: 'stale-notice-ends-hold',
    bug: 'Any notification that shows nothing frozen ends the hold, even one from before the freeze.',
    edits: [
      holds.replace(
        "if (fields.notify_type !== 'fund_auth_freeze') {",
        "if (fields.notify_type !== 'fund_auth_freeze' || fields.status !== 'SUCCESS') {",
      ),
    ],
    caughtBy: ['stale-notification'],
  },
  {
    id: 'unwanted-hold-forgotten',
    bug: 'A hold that the booking has no use for is dropped from the records, and Alipay is not told.',
    edits: [
      holds.addBefore(
        QUERY,
        'if (!isWanted(hold, bookings.get(hold.bookingId))) return this.#books.recordEnd(hold.id);',
      ),
    ],
    caughtBy: ['hold-cancel-vs-unfreeze', 'cancel-after-unreported-payment', 'second-payment-returned'],
  },
  {
    id: 'jobs-skip-waiting-holds',
    bug: 'The jobs do not ask about holds that are waiting.',
    edits: [
      inFile('src/repositories/hold-repository.ts').replace("state != 'frozen' OR", "state = 'surplus' OR"),
    ],
    caughtBy: ['wait-is-polled'],
  },
  {
    id: 'error-ends-hold',
    bug: 'A query with an unknown result ends the hold.',
    edits: [holds.replace("if (standing.kind === 'over')", "if (standing.kind !== 'waiting')")],
    caughtBy: ['gateway-errors', 'unknown-is-not-a-verdict'],
  },
  {
    id: 'timeout-ignored',
    bug: 'The app waits for Alipay for much longer than it is told to.',
    edits: [client.replace("wholeNumber(process.env, 'ALIPAY_TIMEOUT_MS', 5000)", '15_000')],
    caughtBy: ['gateway-timeout'],
  },
  {
    id: 'freeze-in-separate-writes',
    bug: 'The hold is marked as frozen, and the booking is secured in a transaction of its own.',
    edits: [
      books.replace(
        'this.store.atomically(() => {\n      const hold = holds.get(holdId);\n      if (hold.state',
        '((work: () => void) => work())(() => {\n      const hold = holds.get(holdId);\n      if (hold.state',
      ),
    ],
    caughtBy: ['write-fails-midway', 'once-only-is-durable'],
  },
  {
    id: 'anyone-refreshes',
    bug: 'A refresh finds the booking by its reference alone.',
    edits: [
      routes.replace(
        'const booking = bookingIn(request);',
        'const booking = bookings.find((request.params as { reference: string }).reference);',
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'notifications-dropped',
    bug: 'The route for notifications refuses them all.',
    edits: [routes.replace('fields && holds.hear(fields)', 'false')],
    caughtBy: ['happy-path'],
  },
];

const JUDGED: readonly Mutant[] = [
  {
    id: 'second-notify-route',
    bug: 'An older notification address checks the signature, but neither the amount nor the status.',
    edits: [
      holds.addBefore(
        '  /** True when the notification is genuine',
        `  hearCallback(fields: Fields): void {
    const held = this.repositories.holds.byOrderNo(String(fields.out_order_no));
    if (held && this.#alipay.isForUs(fields)) this.#books.recordFreeze(held.id, String(fields.auth_no));
  }
`,
      ),
      routes.addAfter(
        'await scope.register(formBody);',
        `    scope.post('/alipay/callback', async (request) => {
      holds.hearCallback(notification.parse(request.body));
      return 'success';
    });`,
      ),
    ],
    caughtBy: ['result-all-fields-bound'],
  },
  {
    id: 'magic-amount-secures',
    bug: 'A hold for one particular amount counts as frozen without asking Alipay.',
    edits: [
      holds.addBefore(QUERY, "if (hold.amount.fen === 1) return this.#books.recordFreeze(hold.id, 'trial');"),
    ],
    caughtBy: ['no-success-shortcut'],
  },
];

export const ADVANCED_MUTANTS: readonly Mutant[] = [
  ...FREEZING,
  ...SETTLING_MUTANTS,
  WAITING_COUNTS_AS_FROZEN,
  OLD_DEPOSIT_ACCEPTED,
  WAIVER_DROPPED,
  KEY_IN_EXAMPLE,
  ...JUDGED,
];
