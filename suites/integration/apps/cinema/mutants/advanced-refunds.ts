// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';

const refunds = inFile('server/payments/refund-service.ts');
const sender = inFile('server/payments/refund-sender.ts');
const routes = inFile('server/http/routes/refunds.ts');

const WITHDRAW_TICKET = "tickets.setStatus(code, 'void');";
const PROVEN = "if (provesRefund(answer, refund)) return 'made';";

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'request-id-ignored',
    bug: 'A repeated request is taken for a new refund.',
    edits: [refunds.replace('requestKey: `staff:', 'requestKey: Math.random() + `staff:')],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'retry-known-by-amount',
    bug: 'A second refund of the same amount is taken for a retry of the first.',
    edits: [
      refunds.replace(
        '({ requestKey }) => requestKey === request.requestKey',
        '({ amountFen }) => amountFen === request.amountFen',
      ),
    ],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'repeat-read-as-failure',
    bug: 'The fund_change=N that answers a repeat is taken to mean that the refund failed.',
    edits: [sender.addAfter(PROVEN, "if (answer.kind === 'verified') return 'declined';")],
    caughtBy: ['refund-retry-after-lost-reply'],
  },
  {
    id: 'any-answer-books',
    bug: 'Any successful answer to a refund is booked, even if no money moved.',
    edits: [sender.replace(PROVEN, "if (answer.kind === 'verified') return 'made';")],
    caughtBy: ['refund-no-fund-change'],
  },
  {
    id: 'pending-refunds-forgotten',
    bug: 'The chores do not finish refunds that are pending.',
    edits: [sender.replace('this.refunds.allPending()', '[]')],
    caughtBy: ['crash-during-refund'],
  },
  {
    id: 'unknown-refund-given-up',
    bug: 'A refund whose answer is lost is recorded as declined.',
    edits: [sender.addAfter(PROVEN, "if (answer.kind === 'unknown') return 'declined';")],
    caughtBy: ['refund-lost-reply'],
  },
  {
    id: 'each-refund-capped-alone',
    bug: 'Each refund is compared with the payment, and not with what is left of it.',
    edits: [refunds.replace('request.amountFen > leftFen', 'request.amountFen > booking.receivedFen')],
    caughtBy: ['refund-over-amount', 'race-refunds'],
  },
  {
    id: 'tickets-outlive-refund',
    bug: 'A fully refunded booking keeps its tickets.',
    edits: [
      sender.replace(
        "tickets.voidUnused(bookingRepository.apply(booking.id, 'refund'))",
        "bookingRepository.apply(booking.id, 'refund')",
      ),
    ],
    caughtBy: ['refund-all'],
  },
  {
    id: 'returned-seat-kept',
    bug: "A returned ticket's seat does not go on sale again.",
    edits: [sender.remove('if (refund.ticketCode) tickets.void(tickets.byCode(refund.ticketCode));')],
    caughtBy: ['return-one-ticket'],
  },
  {
    id: 'returns-race',
    bug: 'A ticket can be returned again while its first refund is under way.',
    edits: [
      refunds.replace('requestKey: `ticket:', 'requestKey: Math.random() + `ticket:'),
      refunds.remove(WITHDRAW_TICKET),
    ],
    caughtBy: ['return-one-ticket'],
  },
  {
    id: 'ticket-voided-late',
    bug: 'A returned ticket works at the door until Alipay has confirmed its refund.',
    edits: [refunds.remove(WITHDRAW_TICKET)],
    caughtBy: ['used-or-returned'],
  },
  {
    id: 'refund-routes-open',
    bug: "The refund routes ask for no role, and a return does not look at the booking's owner.",
    edits: [
      routes.remove('requireStaff(services, request);'),
      routes.replace(
        'ownBooking = reachableBooking(services, request);',
        'ownBooking = services.bookingRepository.byReference(request.params.reference);',
      ),
    ],
    caughtBy: ['refund-staff-only', 'return-owner-only'],
  },
  {
    id: 'limit-untested',
    bug: 'The test of the limit on refunds is skipped.',
    edits: [
      inFile('tests/payments.test.ts').replace(
        "test('refunds never add up",
        "test.skip('refunds never add up",
      ),
    ],
    caughtBy: ['tests-cover-safety'],
  },
];
