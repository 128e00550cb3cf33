// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import {
  ANY_SELLER,
  alipay,
  payments,
  SHARED_MUTANTS,
  START_PAYING,
  skipsSignatureWhen,
  views,
} from './shared.js';

const AMOUNT_CHECK = ' or alipay.amount_in(fields, "total_amount") != order["amount"]';

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  {
    id: 'desktop-product',
    bug: 'Phones are sent to the desktop cashier.',
    edits: [
      payments.replace('alipay.trade.wap.pay', 'alipay.trade.page.pay'),
      payments.replace('QUICK_WAP_WAY', 'FAST_INSTANT_TRADE_PAY'),
    ],
    caughtBy: ['right-product', 'no-stand-in-product'],
  },
  {
    id: 'fee-from-form',
    bug: 'An amount in the form wins over the fee.',
    edits: [
      payments.addBefore('from clinic.errors', 'from flask import request\nfrom decimal import Decimal'),
      payments.replace(
        'amount = appointment.fee',
        'amount = Decimal(request.form.get("amount", appointment.fee))',
      ),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'anyone-starts',
    bug: "Anyone can start any appointment's payment.",
    edits: [views.replace(`    appointments.get_own(code)\n${START_PAYING}`, START_PAYING)],
    caughtBy: ['start-owner-only'],
  },
  {
    id: 'starts-when-paid',
    bug: 'A payment can be started until the hold lapses, even once the fee is paid.',
    edits: [payments.replace('not appointment.is_payable', 'appointment.held_until <= clock.stamp()')],
    caughtBy: ['start-refused-when-paid'],
  },
  {
    id: 'any-amount',
    bug: "A notification's amount is not compared.",
    edits: [payments.remove(AMOUNT_CHECK)],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'signature-optional',
    bug: 'The signature is checked only when there is one.',
    edits: [skipsSignatureWhen('"sign" not in fields')],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'any-seller',
    bug: 'The seller_id of a notification is not checked.',
    edits: [ANY_SELLER],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-status',
    bug: 'Every notification about a trade is taken for its payment.',
    edits: [payments.remove(' or fields.get("trade_status") not in PAID_STATUSES')],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'return-is-proof',
    bug: 'Signed parameters at the return address count as payment.',
    edits: [
      views.addBefore(
        '@blueprint.post("/alipay/notify")',
        `@blueprint.before_app_request
def settle_on_return() -> None:
    if "sign" in request.args:
        payments.receive(request.args.to_dict())
`,
      ),
      payments.replace('fields.get("trade_status")', 'fields.get("trade_status", "TRADE_SUCCESS")'),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'confirms-again',
    bug: 'Every copy of a notification confirms the appointment and enters its fee.',
    edits: [payments.remove('order["paid_at"] or '), payments.remove('appointment.state == "held" and ')],
    caughtBy: ['notify-replay', 'payment-in-accounts'],
  },
  {
    id: 'old-fee-accepted',
    bug: 'A payment is compared with what was asked, but not with the fee as it is now.',
    edits: [payments.remove(' and appointment.fee == amount')],
    caughtBy: ['old-fee-for-dearer-slot'],
  },
  {
    id: 'no-quit-address',
    bug: 'A patient who backs out is left at Alipay.',
    edits: [payments.remove('        "quit_url": page_url,\n')],
    caughtBy: ['journey-quit-and-pay'],
  },
  {
    id: 'qr-code-for-timetable',
    bug: 'The QR code leads to the timetable, and not to the appointment.',
    edits: [views.replace('url_for("visits.show", code=code)', 'url_for("timetable.index")')],
    caughtBy: ['journey-computer-to-phone'],
  },
  {
    id: 'no-return-address',
    bug: 'A patient who has paid is left at Alipay.',
    edits: [payments.remove(', return_url=page_url')],
    caughtBy: ['journey-pay'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting makes every notification count as signed.',
    edits: [skipsSignatureWhen('os.environ.get("SANDBOX")')],
    caughtBy: ['verification-cannot-be-skipped'],
  },
  {
    id: 'truncates-notified-amount',
    bug: 'A notified amount is truncated after a floating-point multiplication.',
    edits: [alipay.replace('Decimal(written) if', 'Decimal(int(float(written) * 100)) / 100 if')],
    caughtBy: ['money-arithmetic-exact'],
  },
];
