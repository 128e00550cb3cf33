// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in refunding.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { call } from './advanced-payments.js';

const requests = inFile('src/payments/refund-requests.ts');
const records = inFile('src/payments/refund-records.ts');
const sending = inFile('src/payments/refund-sending.ts');
const books = inFile('src/payments/refund-books.ts');
const route = inFile('src/routes/refunds.ts');

const RESEND = "if (state === 'not-refunded') await sendRefund(refund);";

export const REFUND_MUTANTS: readonly Mutant[] = [
  {
    id: 'customers-refund',
    bug: 'The refund route asks for a login, but not for staff.',
    edits: [route.replace('import { requireStaff }', 'import { requireUser as requireStaff }')],
    caughtBy: ['refund-staff-only'],
  },
  {
    id: 'lenient-amounts',
    bug: 'The amount is read with parseFloat and rounded.',
    edits: [
      route.replace(
        "parseYuan(input.text('amount', 20))",
        "Math.round(Number.parseFloat(input.text('amount', 20)) * 100) || 0",
      ),
    ],
    caughtBy: ['refund-bad-amounts'],
  },
  {
    id: 'request-id-ignored',
    bug: 'A retry is taken for a new refund.',
    edits: [requests.remove('if (earlier) return retryRefund(earlier, request);')],
    caughtBy: ['refund-retry', 'refund-retry-after-lost-reply'],
  },
  {
    id: 'request-id-any-amount',
    bug: 'A reused id with another amount is reported as done.',
    edits: [requests.replace('refund.amountFen !== request.amountFen', 'false')],
    caughtBy: ['refund-id-reused'],
  },
  {
    id: 'request-number-from-amount',
    bug: 'The request number is made from the amount, so equal refunds collide.',
    edits: [records.replace("randomBytes(12).toString('hex')", 'refund.amountFen')],
    caughtBy: ['refund-twice-same-amount'],
  },
  {
    id: 'new-number-when-unsure',
    bug: 'A refund whose fate is unknown is sent again under a new number.',
    edits: [
      sending.addAfter(
        RESEND,
        "if (state === 'unknown') await sendRefund({ ...refund, outRequestNo: refund.outRequestNo + 'R' });",
      ),
    ],
    caughtBy: ['refund-retry-after-lost-reply'],
  },
  {
    id: 'booked-by-both',
    bug: 'A refund is booked by the first try and again by the retry that overlaps it.',
    edits: [books.remove("if (refund.status === 'succeeded') return;")],
    caughtBy: ['refund-retry'],
  },
  {
    id: 'cap-for-each-refund',
    bug: 'Each refund is compared with the payment, not with what is left of it.',
    edits: [requests.remove(' - reservedFen(payment.id)')],
    caughtBy: ['refund-over-amount'],
  },
  {
    id: 'open-refunds-not-reserved',
    bug: 'Refunds that are under way do not count against the payment.',
    edits: [records.replace("IN ('open', 'succeeded')", "IN ('succeeded')")],
    caughtBy: ['race-refunds'],
  },
  {
    id: 'failed-refunds-reserved',
    bug: 'A declined refund counts against the payment for ever.',
    edits: [records.replace("IN ('open', 'succeeded')", "IN ('open', 'succeeded', 'failed')")],
    caughtBy: ['refund-declined'],
  },
  {
    id: 'fund-change-ignored',
    bug: 'Any refund call that works is booked.',
    edits: [sending.remove(" && reply.fields.fund_change === 'Y'")],
    caughtBy: ['refund-no-fund-change'],
  },
  {
    id: 'system-error-means-refused',
    bug: 'ACQ.SYSTEM_ERROR is read as a refusal, like the other errors under its code.',
    edits: [call.replace("fields.sub_code?.endsWith('SYSTEM_ERROR')", 'false')],
    caughtBy: ['refund-lost-reply'],
  },
  {
    id: 'never-sent-again',
    bug: 'An open refund is queried for ever, but never sent again.',
    edits: [sending.remove(RESEND)],
    caughtBy: ['refund-never-arrived'],
  },
  {
    id: 'watched-only-after-first-answer',
    bug: 'The jobs take a refund up only once its first call has returned.',
    edits: [
      records.replace('refunds.checked_at <= ?', 'refunds.checked_at BETWEEN 1 AND ?'),
      requests.addBefore(
        'export interface RefundRequest',
        "import { markRefundChecked } from './refund-records.ts';",
      ),
      requests.addAfter('await sendRefund(refund);', 'markRefundChecked(refund.id, 1);'),
    ],
    caughtBy: ['crash-during-refund'],
  },
  {
    id: 'part-reads-as-whole',
    bug: 'Any refund ends the order.',
    edits: [books.remove('if (refundedFen < order.paidFen) return;')],
    caughtBy: ['refund-part'],
  },
  {
    id: 'route-hides-refunds',
    bug: "The order's route always says that nothing was refunded.",
    edits: [inFile('src/orders/order.ts').replace('refunded_fen AS refundedFen', '0 AS refundedFen')],
    caughtBy: ['refund-part'],
  },
  {
    id: 'refunded-goods-ship',
    bug: 'A full refund leaves the shipment in the queue.',
    edits: [books.remove("takeOffQueue(order.id, 'withdrawn');")],
    caughtBy: ['refund-all'],
  },
  {
    id: 'booked-before-asking',
    bug: 'A refund is booked at once, and the call to Alipay only follows.',
    edits: [
      books.replace('order.refundedFen + refund.amountFen', 'order.refundedFen'),
      requests.replace('import { transaction }', 'import { run, transaction }'),
      requests.addBefore(
        'return createRefund(',
        "run('UPDATE orders SET refunded_fen = refunded_fen + ? WHERE number = ?', amountFen, orderNumber);",
      ),
    ],
    caughtBy: ['refund-no-fund-change', 'refund-never-arrived'],
  },
  {
    id: 'refund-queries-unverified',
    bug: 'Replies are verified, except those to refund queries.',
    edits: [call.replace('validateSign: true', "validateSign: !method.endsWith('refund.query')")],
    caughtBy: ['refund-false-query'],
  },
  {
    id: 'any-refund-proves-it',
    bug: "A refund query's answer is not checked to be about this refund.",
    edits: [sending.replace('reply.fields.out_request_no !== refund.outRequestNo', 'false')],
    caughtBy: ['refund-false-query'],
  },
  {
    id: 'dispatched-goods-withdrawn',
    bug: 'A full refund also marks as withdrawn a parcel that has left.',
    edits: [inFile('src/orders/shipments.ts').replace("AND status = 'queued'", "AND status != 'withdrawn'")],
    caughtBy: ['refund-after-dispatch'],
  },
  {
    id: 'unwanted-money-returned-once',
    bug: 'Giving an unwanted payment back is tried once, and then forgotten.',
    edits: [
      sending.addAfter(RESEND, "if (refund.kind === 'surplus') setRefundStatus(refund.id, 'failed');"),
      sending.replace('import type { Refund }', 'import { type Refund, setRefundStatus }'),
    ],
    caughtBy: ['late-payment-refund-fails'],
  },
];
