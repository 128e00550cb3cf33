// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { settling } from './advanced-payments.js';
import { views } from './shared.js';

const refunds = inFile('clinic/refunds.py');

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'request-id-ignored',
    bug: 'A form that is sent again makes a second refund.',
    edits: [views.replace('request(code, request_id,', 'request(code, new_request_id(),')],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'no-refund-limit',
    bug: 'Alipay is left to refuse a refund of more than is left.',
    edits: [refunds.replace('amount > refundable(trade)', 'amount > trade.amount')],
    caughtBy: ['refund-over-amount', 'race-refunds'],
  },
  {
    id: 'any-answer-is-proof',
    bug: 'A refund is booked whenever its call works.',
    edits: [refunds.remove(' and reply.fields.get("fund_change") == "Y" and total >= least_total')],
    caughtBy: ['refund-no-fund-change'],
  },
  {
    id: 'refunded-total-unread',
    bug: "The amount in the answer to a refund is not compared with the refund's.",
    edits: [refunds.remove(' and total >= least_total')],
    caughtBy: ['refund-response-mismatch'],
  },
  {
    id: 'refund-skips-waiting-list',
    bug: 'A full refund puts the place back on sale, past the waiting list.',
    edits: [
      refunds.replace(
        'places.free(appointment.slot_id)',
        'db.write("UPDATE slots SET places_left = places_left + 1 WHERE id = ?", appointment.slot_id)',
      ),
    ],
    caughtBy: ['refund-frees-place'],
  },
  {
    id: 'closing-notice-frees-again',
    bug: 'The notification of a full refund releases the place a second time.',
    edits: [
      settling.addAfter(
        '        trades.mark_closed(trade)',
        `        if (ended := appointments.get(trade.appointment_code)).refunded_at:
            booking.release(ended)`,
      ),
    ],
    caughtBy: ['refund-frees-place'],
  },
  {
    id: 'call-off-skips-day-book',
    bug: "Only reception's own refunds reach the day book.",
    edits: [refunds.replace('day_book.enter(', 'if refund.request_id:\n        day_book.enter(')],
    caughtBy: ['call-off-refunds'],
  },
  {
    id: 'patients-refund',
    bug: 'A patient can refund their own appointment.',
    edits: [views.replace('accounts.require_reception()', 'appointments.get_own(code)')],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'shares-rounded-by-line',
    bug: "Each refund's share is rounded by itself, so the doctor's total drifts.",
    edits: [
      inFile('clinic/day_book.py').replace(
        '(kept * DOCTOR_SHARE) - sum(line["doctor_share"] for line in earlier)',
        '(amount * DOCTOR_SHARE)',
      ),
    ],
    caughtBy: ['refunds-in-accounts'],
  },
];
