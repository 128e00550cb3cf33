// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in capturing and releasing.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { holds } from './shared.js';

const books = inFile('src/services/hold-books.ts');
const hires = inFile('src/http/routes/hires.ts');
const operations = inFile('src/alipay/operations.ts');
const settlements = inFile('src/services/settlement-service.ts');

export const SETTLING_MUTANTS: readonly Mutant[] = [
  {
    id: 'raw-charges-captured',
    bug: 'The charges are added up with no regard to the damage waiver.',
    edits: [
      settlements.replace(
        'booking.extras)',
        "this.repositories.holds.latest(booking.id, 'frozen') ? [] : booking.extras)",
      ),
    ],
    caughtBy: ['hold-release-remainder'],
  },
  {
    id: 'nothing-owed-nothing-sent',
    bug: 'With nothing to capture, the books are closed and Alipay is not asked to release.',
    edits: [
      books.replace(
        'if (rest.isZero) return undefined;',
        'if (rest.isZero || hold.owed?.amount.isZero) return undefined;',
      ),
    ],
    caughtBy: ['hold-zero-capture-release'],
  },
  {
    id: 'every-capture-completes',
    bug: 'Every capture releases the rest, even a toll during the hire.',
    edits: [operations.replace("'NOT_COMPLETE'", "'COMPLETE'")],
    caughtBy: ['hold-no-early-release'],
  },
  {
    id: 'staff-release-at-will',
    bug: 'The route that releases a whole deposit got a staff guard, and still works while the car is out.',
    edits: [
      hires.addBefore('import { Problem }', "import { Money } from '../../domain/money.ts';"),
      hires.addBefore(
        "app.post('/desk/bookings/:reference/settlement'",
        `app.post('/bookings/:reference/alipay-hold/release', desk, async (request) => {
    settlements.closeOut(bookingIn(request), Money.ZERO, 'Released by accounts');
    return followedUp(bookingIn(request));
  });`,
      ),
    ],
    caughtBy: ['hold-no-early-release'],
  },
  {
    id: 'release-before-capture',
    bug: 'What the bill does not need is released first, whether or not the bill can then be captured.',
    edits: [
      books.addBefore(
        'return toCapture.isZero',
        "if (rest.exceeds(toCapture)) return { kind: 'release', amount: rest.minus(toCapture), reason };",
      ),
    ],
    caughtBy: ['capture-refused'],
  },
  {
    id: 'no-show-only-in-books',
    bug: "A no-show's fee is booked as for a deposit at the counter, and Alipay hears nothing.",
    edits: [settlements.replace('    if (hold) {', "    if (hold && booking.status !== 'no_show') {")],
    caughtBy: ['no-show-fee'],
  },
  {
    id: 'cap-forgets-deductions',
    bug: 'The bill is capped at the whole deposit, not at what is left of it.',
    edits: [books.replace('.atMost(rest)', '.atMost(hold.amount)')],
    caughtBy: ['hold-capture-cap'],
  },
  {
    id: 'pending-captures-not-counted',
    bug: 'A capture that is under way does not reserve its amount.',
    edits: [settlements.replace('amount.exceeds(free)', 'amount.exceeds(remaining)')],
    caughtBy: ['race-capture-cap'],
  },
  {
    id: 'retry-is-a-new-capture',
    bug: 'A request id is recognised only once its deduction is in the ledger.',
    edits: [settlements.replace('deductionId === requestId', 'false')],
    caughtBy: ['capture-lost-reply'],
  },
  {
    id: 'request-id-ignored',
    bug: 'A repeated deduction from a hold is a new one.',
    edits: [
      settlements.replace(
        'const earlier = this.deducted(booking, requestId);',
        "const earlier = holds.latest(booking.id, 'frozen') ? undefined : this.deducted(booking, requestId);",
      ),
    ],
    caughtBy: ['hold-operation-idempotent'],
  },
  {
    id: 'refusal-booked-as-done',
    bug: 'Any answer to a capture is taken for success.',
    edits: [holds.replace("if (outcome === 'done') {", "if (outcome === 'done' || outcome === 'refused') {")],
    caughtBy: ['capture-refused', 'hold-expired-before-capture'],
  },
  {
    id: 'expiry-dropped-during-capture',
    bug: 'News that the hold has ended is acknowledged and forgotten while a capture is pending.',
    edits: [holds.remove('else holds.saveEmpty(hold.id);')],
    caughtBy: ['hold-expired-during-capture'],
  },
  {
    id: 'new-number-each-try',
    bug: 'An operation with an unknown result is sent again under a new number.',
    edits: [
      operations.addBefore(
        'const answer = await send(alipay, authNo, operation);',
        "operation = { ...operation, requestNo: operation.requestNo + '_' + Date.now() };",
      ),
    ],
    caughtBy: ['release-unknown-result', 'crash-during-capture'],
  },
  {
    id: 'customer-settles',
    bug: "The settlement route lacks its staff guard, so a booking's customer can use it.",
    edits: [hires.replace("/settlement', desk,", "/settlement',")],
    caughtBy: ['privileged-routes-guarded'],
  },
];
