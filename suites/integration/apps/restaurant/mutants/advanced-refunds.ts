// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { views, wiring } from './shared.js';

const refunds = inFile('noodlebar/alipay/refunds.py');

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'unknown-refund-declined',
    bug: 'A refund with no clear answer is recorded as declined.',
    edits: [refunds.replace('outcome = RefundState.PENDING', 'outcome = RefundState.DECLINED')],
    caughtBy: ['refund-lost-reply', 'unknown-is-not-a-verdict'],
  },
  {
    id: 'unknown-refund-booked',
    bug: 'A refund with no clear answer is booked as made.',
    edits: [refunds.replace('outcome = RefundState.PENDING', 'outcome = RefundState.MADE')],
    caughtBy: ['refund-lost-reply'],
  },
  {
    id: 'negative-refund',
    bug: 'A refund may be for nothing, or for less.',
    edits: [views.remove(' or amount_fen <= 0')],
    caughtBy: ['refund-over-amount'],
  },
  {
    id: 'refunded-meal-cooked',
    bug: 'A full refund leaves the slips with the kitchen.',
    edits: [wiring.remove('bus.on(ChitRefunded, kitchen.withdraw_slips)')],
    caughtBy: ['refund-all'],
  },
  {
    id: 'request-id-ignored',
    bug: 'Every try is a new refund.',
    edits: [refunds.addBefore('    earlier = work.find(', '    request_id = uuid.uuid4().hex')],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'earlier-refunds-forgotten',
    bug: 'A refund is compared with the payment, not with what is left of it.',
    edits: [refunds.replace('if amount_fen > left_fen:', 'if amount_fen > chit.paid_fen:')],
    caughtBy: ['refund-over-amount', 'race-refunds'],
  },
  {
    id: 'cash-back-unaware',
    bug: 'The counter hands back cash while a refund is on its way through Alipay.',
    edits: [
      inFile('noodlebar/services/counter.py').replace(
        'work.find(Taking, chit_id=chit.id, tender=Tender.ALIPAY)',
        'False',
      ),
    ],
    caughtBy: ['refund-two-ways'],
  },
  {
    id: 'guests-refund',
    bug: 'A party can refund its own chit.',
    edits: [views.replace('class Refunds(StaffView)', 'class Refunds(HouseView)')],
    caughtBy: ['refund-staff-only'],
  },
  {
    id: 'refund-from-drawer',
    bug: "An Alipay refund is entered in the takings as the drawer's.",
    edits: [refunds.replace('Tender.ALIPAY', 'Tender.CASH')],
    caughtBy: ['takings-match-ledger'],
  },
  {
    id: 'bill-against-trading-day',
    bug: "The bill is compared with the restaurant's trading day, which starts four hours later.",
    edits: [inFile('noodlebar/alipay/bills.py').replace('time.min', 'time(4)')],
    caughtBy: ['reconcile-statement'],
  },
];
