// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { ANY_SELLER, alipay, payments, skipsSignatureWhen, views } from './shared.js';

export const settling = inFile('clinic/settling.py');
const schema = inFile('clinic/schema/003_trades.sql');

const NO_UNIQUE_TRADE = schema.replace('CREATE UNIQUE INDEX', 'CREATE INDEX');
const REUSE_TRADE = 'trades.find_open(code) or trades.create(appointment)';
const ALREADY_PAID = 'if trades.get(trade.out_trade_no).paid_at:';
const CHECK_APPOINTMENT = 'payments.check(appointments.get_own(code).code)';

export const PAYMENT_MUTANTS: readonly Mutant[] = [
  {
    id: 'acknowledges-with-ok',
    bug: 'Notifications are answered with "ok", so Alipay keeps sending them.',
    edits: [views.replace('"success" if', '"ok" if')],
    caughtBy: ['happy-path'],
  },
  {
    id: 'new-trade-each-click',
    bug: 'Every press of the button gets a number of its own.',
    edits: [NO_UNIQUE_TRADE, payments.replace(REUSE_TRADE, 'trades.create(appointment)')],
    caughtBy: ['one-payable-trade', 'race-double-click'],
  },
  {
    id: 'signature-optional',
    bug: 'The signature is checked only when there is one.',
    edits: [skipsSignatureWhen('"sign" not in fields')],
    caughtBy: ['notify-unsigned'],
  },
  {
    id: 'test-signature-kept',
    bug: 'The signature for trying things out works unless a setting switches it off.',
    edits: [skipsSignatureWhen('fields.get("sign") == "willow-sandbox" and not os.environ.get("LIVE")')],
    caughtBy: ['test-signature', 'no-success-shortcut'],
  },
  {
    id: 'any-app',
    bug: 'The app_id of a notification is not checked.',
    edits: [alipay.remove('fields.get("app_id") == merchant().app_id and ')],
    caughtBy: ['notify-wrong-app', 'result-all-fields-bound'],
  },
  {
    id: 'any-amount',
    bug: 'The amount that Alipay reports is not compared.',
    edits: [settling.replace('"total_amount") != trade.amount:', '"total_amount") is None:')],
    caughtBy: ['notify-wrong-amount', 'reply-wrong-amount'],
  },
  {
    id: 'any-seller',
    bug: 'The seller_id of a notification is not checked.',
    edits: [ANY_SELLER],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'closed-is-paid',
    bug: 'A closed trade is taken for a finished one.',
    edits: [settling.replace('"TRADE_FINISHED")', '"TRADE_FINISHED", "TRADE_CLOSED")')],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'finds-trade-by-prefix',
    bug: "Any number that starts with an appointment's code is taken for its open trade.",
    edits: [
      payments.addBefore(
        '    return trade is not None and',
        '    trade = trade or trades.find_open(fields["out_trade_no"].split("_")[0])',
      ),
    ],
    caughtBy: ['notify-unknown-order'],
  },
  {
    id: 'replies-unverified',
    bug: "The signature of Alipay's answers is not verified.",
    edits: [
      inFile('clinic/gateway.py').remove(' or not alipay.is_signed(envelope["reply"], envelope["sign"])'),
    ],
    caughtBy: ['reply-bad-signature'],
  },
  {
    id: 'return-is-proof',
    bug: 'Signed parameters at the return address count as payment.',
    edits: [
      views.addBefore('from clinic.errors', 'from clinic import settling, trades'),
      views.addBefore(
        `    ${CHECK_APPOINTMENT}`,
        `    if alipay.is_our_notification(request.args) and (trade := trades.find_open(code)):
        settling.settle(trade, {**request.args, "trade_status": "TRADE_SUCCESS"})`,
      ),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'return-does-not-ask',
    bug: 'A patient who comes back sees the appointment unpaid until a notification arrives.',
    edits: [payments.replace('return_url=f"{page_url}/alipay/return"', 'return_url=page_url')],
    caughtBy: ['journey-pay-before-notification'],
  },
  {
    id: 'old-fee-accepted',
    bug: 'An appointment can move while its payment is under way, and the old fee then confirms it.',
    edits: [
      payments.replace('if still_open and still_open.amount != fee:', 'if False:'),
      settling.remove(' or appointment.fee != trade.amount'),
    ],
    caughtBy: ['old-fee-for-dearer-slot'],
  },
  {
    id: 'replay-is-second-payment',
    bug: 'A repeated notification is taken for a second payment, and refunded.',
    edits: [settling.replace(ALREADY_PAID, 'if False:')],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'stale-trade-trusted',
    bug: 'A notification is checked by a query, and what was read before the query decides whether it is new.',
    edits: [
      payments.replace('settle(trade, fields) != "unknown"', 'query(trade) != "unknown"'),
      settling.replace(ALREADY_PAID, 'if trade.paid_at:'),
    ],
    caughtBy: ['race-notifications', 'race-notify-and-query'],
  },
  {
    id: 'anyone-checks',
    bug: 'Anyone can have any appointment checked.',
    edits: [views.replace(CHECK_APPOINTMENT, 'payments.check(code)')],
    caughtBy: ['order-owner-only'],
  },
];
