// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { settling } from './advanced-payments.js';
import { payments } from './shared.js';

const jobs = inFile('clinic/jobs.py');
const sweeps = inFile('clinic/sweeps.py');

export const RECOVERY_MUTANTS: readonly Mutant[] = [
  {
    id: 'held-not-followed',
    bug: 'The jobs never ask about an appointment that can still be paid.',
    edits: [sweeps.replace('payments.query(trade)', 'pass')],
    caughtBy: ['sweep-finds-payment'],
  },
  {
    id: 'error-closes-trade',
    bug: 'A query with no usable answer counts as a closed trade.',
    edits: [
      payments.addBefore(
        '    if reply.is_unknown_trade:',
        '    if reply.kind == "unknown":\n        trades.mark_closed(trade)',
      ),
    ],
    caughtBy: ['gateway-errors', 'unknown-is-not-a-verdict'],
  },
  {
    id: 'settles-in-separate-writes',
    bug: 'The payment, the appointment and the roster are written one by one, with no transaction.',
    edits: [settling.remove('@db.transaction()\n')],
    caughtBy: ['write-fails-midway', 'once-only-is-durable'],
  },
  {
    id: 'refunds-not-followed',
    bug: 'The jobs ignore a refund of reception whose result is unknown.',
    edits: [sweeps.replace('"made_at IS NULL AND', '"request_id IS NULL AND made_at IS NULL AND')],
    caughtBy: ['refund-lost-reply', 'crash-during-refund'],
  },
  {
    id: 'paid-can-be-cancelled',
    bug: 'A patient can cancel an appointment that was paid through Alipay, and the clinic keeps the fee.',
    edits: [
      inFile('clinic/booking.py').replace(
        'if appointment.state != "held":',
        'if appointment.state != "held" and appointment.paid_by != "alipay":',
      ),
    ],
    caughtBy: ['cancel-refused-when-paid'],
  },
  {
    id: 'refused-close-is-closed',
    bug: 'A close that Alipay refuses is taken to mean that the trade was closed already.',
    edits: [payments.replace('if reply.kind == "ok" and reply.fields:', 'if reply.kind != "unknown":')],
    caughtBy: ['race-close-and-pay'],
  },
  {
    id: 'unwanted-money-kept',
    bug: 'A payment that buys nothing is not sent back.',
    edits: [
      settling.remove(
        '        refunds.reserve(trade, trade.amount, "The appointment was no longer waiting for this fee")\n',
      ),
    ],
    caughtBy: ['second-payment-returned'],
  },
  {
    id: 'late-payment-overbooks',
    bug: 'A late payment revives its appointment, though the place has gone to the waiting list.',
    edits: [
      settling.addBefore(
        '    appointment = appointments.get(trade.appointment_code)',
        '    db.write("UPDATE appointments SET cancelled_at = NULL WHERE code = ?", trade.appointment_code)',
      ),
    ],
    caughtBy: ['late-payment-place-gone'],
  },
  {
    id: 'lapses-without-asking',
    bug: 'The trade of a lapsed hold is written off without asking Alipay.',
    edits: [sweeps.replace('payments.close(trade)', 'trades.mark_closed(trade)')],
    caughtBy: ['expiry'],
  },
  {
    id: 'call-off-only-books',
    bug: 'Calling a slot off books Alipay fees as handed back at the desk.',
    edits: [
      inFile('clinic/desk.py').remove(' and appointment.paid_by == CHANNEL'),
      jobs.remove('    sweeps.refund_called_off_slots,\n'),
    ],
    caughtBy: ['call-off-refunds'],
  },
];
