// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';
import {
  CLIENT_BELIEVES_WALLET,
  client,
  NEEDS_SETTINGS,
  paymentRoutes,
  payments,
  SIGNATURE_CHECK,
} from './shared.js';

const CHECK = 'await services.payments.check(booking);';
const ALREADY_TAKEN = "if (trade.state === 'accepted' || trade.state === 'unwanted') return;";
const FOLLOW_ALL = 'this.trades.allOpen()';
const AFTER_QUERY = "if (answer.kind === 'verified') this.apply(trade, answer.fields);";

export const PAYMENT_MUTANTS: readonly Mutant[] = [
  {
    id: 'new-trade-each-tap',
    bug: 'Every request to pay makes a new trade.',
    edits: [payments.replace('reusable ?? this.trades.add(booking)', 'this.trades.add(booking)')],
    caughtBy: ['one-payable-trade'],
  },
  {
    id: 'paid-booking-payable',
    bug: 'A paid booking can be paid again, and that payment is taken for a repeat of the first.',
    edits: [
      payments.remove("booking.status !== 'held' || "),
      payments.addAfter(ALREADY_TAKEN, 'if (this.trades.acceptedOf(trade.bookingId)) return;'),
    ],
    caughtBy: ['one-payable-trade'],
  },
  {
    id: 'signature-unchecked',
    bug: "A notification's signature is not checked.",
    edits: [client.remove(SIGNATURE_CHECK)],
    caughtBy: ['notify-unsigned', 'notify-bad-signature'],
  },
  {
    id: 'any-amount',
    bug: "The amount that Alipay reports is not compared with the trade's.",
    edits: [payments.remove('if (toFen(report.total_amount) !== trade.amountFen) return false;')],
    caughtBy: ['notify-wrong-amount', 'reply-wrong-amount', 'result-all-fields-bound'],
  },
  {
    id: 'any-app',
    bug: "A notification's app_id is not checked.",
    edits: [client.remove('fields.app_id === ALIPAY_APP_ID && ')],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'any-seller',
    bug: "A notification's seller_id is not checked.",
    edits: [client.remove(' && fields.seller_id === ALIPAY_SELLER_ID')],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'any-status',
    bug: 'Every genuine notification counts as a payment, whatever its status.',
    edits: [
      payments.addBefore('return this.apply(trade, fields);', "fields.trade_status = 'TRADE_SUCCESS';"),
    ],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'bad-signature-salvaged',
    bug: 'When the SDK rejects the signature of an answer, its raw body is used anyway.',
    edits: [
      client.addBefore(
        'const code = refusalIn(error);',
        "if (error.code === 'response-signature-verify-error') return { kind: 'verified', fields: JSON.parse(error.responseDataRaw) };",
      ),
    ],
    caughtBy: ['reply-bad-signature'],
  },
  {
    id: 'server-believes-wallet',
    bug: "The server acts on the wallet's result as the client reports it: 9000 confirms, and 4000 voids the tickets.",
    edits: [
      paymentRoutes.addAfter(
        CHECK,
        `if (request.body?.resultStatus === '9000') services.bookings.confirm(booking.id, 'alipay');
        if (request.body?.resultStatus === '4000') services.tickets.voidUnused(booking);`,
      ),
    ],
    caughtBy: ['client-result-not-proof', 'paid-survives-client-failure', 'no-success-shortcut'],
  },
  {
    id: 'seat-change-overlooked',
    bug: 'A trade still buys its booking after a change of seats has raised the price.',
    edits: [payments.remove(' && booking.priceFen === trade.amountFen')],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'tickets-on-every-report',
    bug: 'Each further report of an accepted payment issues its tickets again.',
    edits: [
      payments.addBefore(
        ALREADY_TAKEN,
        "if (trade.state === 'accepted') this.core.tickets.issue(this.core.bookingRepository.byId(trade.bookingId));",
      ),
    ],
    caughtBy: ['notify-replay', 'race-notify-and-query'],
  },
  {
    id: 'chores-ask-nothing',
    bug: 'The chores follow up no trade.',
    edits: [payments.replace(FOLLOW_ALL, '[]')],
    caughtBy: ['sweep-finds-payment'],
  },
  {
    id: 'unopened-trade-given-up',
    bug: 'A trade that the wallet has not opened yet is taken to be closed.',
    edits: [payments.remove('if (askedAt > trade.expiresAt + EXPIRY_MARGIN_MS) ')],
    caughtBy: ['sweep-finds-payment'],
  },
  {
    id: 'error-closes-trade',
    bug: 'A query with an unknown result is taken to mean that the trade is closed.',
    edits: [
      payments.addAfter(AFTER_QUERY, "if (answer.kind === 'unknown') this.trades.markClosed(trade.number);"),
    ],
    caughtBy: ['gateway-errors', 'unknown-is-not-a-verdict'],
  },
  {
    id: 'no-transaction',
    bug: 'The trade is marked as accepted outside the transaction that issues the tickets.',
    edits: [
      payments.replace(
        'this.core.store.atomically(() => this.takePayment(trade.number));',
        'this.takePayment(trade.number);',
      ),
    ],
    caughtBy: ['write-fails-midway'],
  },
  {
    id: 'unwanted-money-kept',
    bug: 'A payment that buys nothing is noted, and not given back.',
    edits: [payments.addAfter("this.trades.markPaid(number, 'unwanted');", 'return;')],
    caughtBy: ['race-close-and-pay', 'pay-after-cancel'],
  },
  {
    id: 'counter-sale-overlooked',
    bug: 'A trade stays open after a sale at the counter, and its payment is taken for a repeat.',
    edits: [
      payments.replace(
        'if (!this.isWanted(trade)) {',
        "if (!this.isWanted(trade) && this.core.bookingRepository.byId(trade.bookingId).tender !== 'cash') {",
      ),
      payments.addAfter(
        ALREADY_TAKEN,
        'if (this.core.bookingRepository.byId(trade.bookingId).receivedFen > 0) return;',
      ),
    ],
    caughtBy: ['second-payment-returned'],
  },
  {
    id: 'lapsed-booking-revived',
    bug: 'A payment confirms a lapsed booking, whoever has its seats by now.',
    edits: [
      inFile('server/bookings/states.ts').replace('lapsed: {}', "lapsed: { pay: 'confirmed' }"),
      payments.replace(
        "return booking.status === 'held' &&",
        "return ['held', 'lapsed'].includes(booking.status) &&",
      ),
    ],
    caughtBy: ['seat-sold-once'],
  },
  {
    id: 'expired-trades-forgotten',
    bug: 'The chores stop asking about a trade once its time is up, though it may have been paid.',
    edits: [
      payments.replace(
        FOLLOW_ALL,
        `${FOLLOW_ALL}.filter(({ expiresAt }) => expiresAt > this.core.clock.now())`,
      ),
    ],
    caughtBy: ['expiry'],
  },
  {
    id: 'anyone-checks',
    bug: 'Anyone can check any booking, and is sent its tickets.',
    edits: [
      paymentRoutes.replace(
        `reachableBooking(services, request);\n    ${CHECK}`,
        `services.bookingRepository.byReference(request.params.reference);\n    ${CHECK}`,
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'wrong-acknowledgement',
    bug: 'Notifications are answered with "ok", which Alipay does not take for an acknowledgement.',
    edits: [paymentRoutes.replace("isAccepted ? 'success'", "isAccepted ? 'ok'")],
    caughtBy: ['happy-path'],
  },
  CLIENT_BELIEVES_WALLET,
  KEY_IN_EXAMPLE,
  NEEDS_SETTINGS,
];
