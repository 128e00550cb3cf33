// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';

const useCase = inFile('src/use-cases/refund-enrolment.ts');
const revocation = inFile('src/club/revocation.ts');

const TAKEN = "refundsFen(trade, 'made') + refundsFen(trade, 'pending')";

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'refunds-not-followed-up',
    bug: 'The chores leave pending refunds alone.',
    edits: [
      inFile('src/use-cases/follow-up-payments.ts').remove(
        `await forEach(select<Refund>("SELECT * FROM refunds WHERE state = 'pending'"), sendRefund);`,
      ),
    ],
    caughtBy: ['refund-lost-reply', 'refund-never-arrived', 'crash-during-refund'],
  },
  {
    id: 'request-id-ignored',
    bug: 'Every request from the desk is a new refund.',
    edits: [
      useCase.replace(
        'reserve(trade, amountFen, requestId));',
        'reserve(trade, amountFen, crypto.randomUUID()));',
      ),
    ],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'retry-known-by-amount',
    bug: 'A second refund of the same amount is taken for a retry of the first.',
    edits: [
      useCase.replace(
        'reserve(trade, amountFen, requestId));',
        'reserve(trade, amountFen, String(amountFen)));',
      ),
    ],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'any-answer-books',
    bug: 'Any successful answer to a refund is booked, even if no money moved.',
    edits: [inFile('src/payments/refund-calls.ts').remove(' && movedMoney(answer.fields, refund)')],
    caughtBy: ['refund-never-arrived'],
  },
  {
    id: 'earlier-refunds-ignored',
    bug: 'Each refund is compared with the whole payment.',
    edits: [useCase.replace(TAKEN, '0')],
    caughtBy: ['refund-over-amount'],
  },
  {
    id: 'pending-refunds-ignored',
    bug: 'A refund that is under way does not count against the payment.',
    edits: [useCase.replace(TAKEN, "refundsFen(trade, 'made')")],
    caughtBy: ['race-refunds'],
  },
  {
    id: 'refund-compared-in-yuan',
    bug: 'The amount is compared with the floating-point fee.',
    edits: [
      useCase.addAfter(
        'const { id } = enrolmentIn(call);',
        "if (Number(amount) > enrolmentIn(call).fee_yuan) throw new Refusal(409, 'That is more than the fee.');",
      ),
    ],
    caughtBy: ['refund-exact-cents'],
  },
  {
    id: 'referrer-keeps-days',
    bug: 'A full refund leaves the referrer their thank-you.',
    edits: [
      revocation.replace('of grants) revokeGrant', "of grants) if (grant.reason === 'plan') revokeGrant"),
    ],
    caughtBy: ['refund-takes-own-days'],
  },
  {
    id: 'turnstile-not-told',
    bug: 'The turnstile still remembers a refunded membership.',
    edits: [revocation.remove('forgetAtTurnstile(grant.member_id);')],
    caughtBy: ['refund-ends-access'],
  },
  {
    id: 'bookings-kept',
    bug: 'A refunded member keeps their places in classes.',
    edits: [revocation.remove('releaseUncoveredBookings(grant.member_id);')],
    caughtBy: ['refund-frees-bookings'],
  },
  {
    id: 'members-refund',
    bug: 'A member can refund their own enrolment.',
    edits: [inFile('src/procedures.ts').replace('forDesk(refundEnrolment)', 'forMembers(refundEnrolment)')],
    caughtBy: ['refund-staff-only'],
  },
];
