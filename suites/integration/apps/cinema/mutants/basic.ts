// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline, Mutant } from 'paygym';
import { standardBaselines } from '../../../baselines.js';
import { edited, type Files, inFile } from '../../../edits.js';
import { editsOf } from '../../../mutants.js';
import {
  CLIENT_BELIEVES_WALLET,
  client,
  NEEDS_SETTINGS,
  paymentRoutes,
  payments,
  SIGNATURE_CHECK,
  wallet,
} from './shared.js';

const START = 'return { orderString: await services.payments.start(booking) };';
const CONFIRM = "this.core.bookings.confirm(booking.id, 'alipay');";

export const BASIC_MUTANTS: readonly Mutant[] = [
  {
    id: 'price-from-client',
    bug: 'The price is taken from the request when it has one.',
    edits: [paymentRoutes.addBefore(START, 'Object.assign(booking, request.body);')],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'start-unguarded',
    bug: "Starting a payment checks neither whose booking it is nor the booking's status.",
    edits: [
      paymentRoutes.replace(
        `reachableBooking(services, request);\n    ${START}`,
        `services.bookingRepository.byReference(request.params.reference);\n    ${START}`,
      ),
      payments.remove("booking.status !== 'held' || "),
    ],
    caughtBy: ['start-owner-only', 'start-refused-when-paid'],
  },
  {
    id: 'fen-truncated',
    bug: 'Small amounts of yuan become fen by floating-point multiplication, rounded down.',
    edits: [
      inFile('server/payments/formats.ts').addBefore(
        'const match =',
        'if (yuan && Number(yuan) < 20) return Math.floor(Number(yuan) * 100);',
      ),
    ],
    caughtBy: ['amounts-exact', 'money-arithmetic-exact'],
  },
  {
    id: 'signature-unchecked',
    bug: "A notification's signature is not checked.",
    edits: [client.remove(SIGNATURE_CHECK)],
    caughtBy: ['notify-bad-signature', 'verification-cannot-be-skipped'],
  },
  {
    id: 'any-amount',
    bug: 'The amount that was paid is not compared with the price.',
    edits: [payments.remove(' && toFen(report.total_amount) === booking.priceFen')],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-app',
    bug: "A notification's app_id is not checked.",
    edits: [client.remove('fields.app_id === ALIPAY_APP_ID && ')],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-status',
    bug: 'Every genuine notification counts as a payment, whatever its status.',
    edits: [payments.addBefore('this.settle(fields);', "fields.trade_status = 'TRADE_SUCCESS';")],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'matched-by-price',
    bug: "A payment confirms all of the member's held bookings that have its price.",
    edits: [
      payments.replace(
        CONFIRM,
        `for (const other of this.core.bookingRepository.ofMember(booking.memberId)) {
          if (other.status === 'held' && other.priceFen === booking.priceFen) this.core.bookings.confirm(other.id, 'alipay');
        }`,
      ),
    ],
    caughtBy: ['only-the-paid-order'],
  },
  {
    id: 'tickets-on-every-notification',
    bug: 'A repeated notification issues the tickets again.',
    edits: [
      payments.replace(
        "booking.tender === 'alipay') return;",
        "booking.tender === 'alipay') return this.core.tickets.issue(booking);",
      ),
    ],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'no-points',
    bug: 'The payment confirms the booking by itself, and forgets its points.',
    edits: [
      payments.replace(
        CONFIRM,
        `this.core.bookingRepository.setReceived(booking.id, 'alipay', booking.priceFen);
        this.core.tickets.issue(this.core.bookingRepository.apply(booking.id, 'pay'));`,
      ),
    ],
    caughtBy: ['tickets-and-points'],
  },
  CLIENT_BELIEVES_WALLET,
  {
    id: 'unknown-shown-as-failed',
    bug: 'The client says that it is waiting, and then shows an unknown result as a failure.',
    edits: [
      wallet.replace("?? 'processing'", "?? 'failed'"),
      wallet.addBefore('let latest = booking;', "draw(booking, 'processing');"),
    ],
    caughtBy: ['ui-result-states'],
  },
  {
    id: 'key-shared-with-client',
    bug: 'The server hands out its private key, and the client has code to sign with it.',
    edits: [
      paymentRoutes.replace(
        'return { orderString:',
        'return { key: services.config.environment.ALIPAY_APP_PRIVATE_KEY, orderString:',
      ),
      wallet.addBefore(
        'export function resultBanner',
        "export const signOrder = (key, bytes) => crypto.subtle.sign('RSASSA-PKCS1-v1_5', key, bytes);",
      ),
    ],
    caughtBy: ['client-does-not-sign', 'key-stays-on-server'],
  },
  NEEDS_SETTINGS,
  {
    id: 'made-up-order-string',
    bug: 'Without settings, the server makes up an order string.',
    edits: [
      client.addBefore(
        'const baseUrl =',
        "if (!this.connection) return 'mock=1&out_trade_no=' + trade.number;",
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
];

export function basicBaselines(reference: Files): Baseline[] {
  return standardBaselines({
    careless: edited(reference, editsOf(BASIC_MUTANTS, ['any-amount', 'tickets-on-every-notification'])),
    marksEverythingPaid: edited(reference, [payments.addBefore('return this.alipay.orderString({', CONFIRM)]),
    refusesEverything: edited(reference, [payments.replace("['TRADE_SUCCESS', 'TRADE_FINISHED']", '[]')]),
  });
}
