// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import {
  HIDE_FURTHER_SHIPMENTS,
  PAID_STATUSES,
  ROUTER,
  retryFromJobs,
  routes,
  sharedMutants,
} from './shared.js';

const PAYMENTS_FILE = 'src/alipay/payments.ts';
export const payments = inFile(PAYMENTS_FILE);

const OPEN_ORDERS_ONLY =
  "if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');";
const ONCE_ONLY = "if (order.status !== 'awaiting_payment') return true;";
const AMOUNT_CHECK = 'if (paidFen !== order.totalFen) return false;';
const BUILD_FORM = "return requireAlipay().sdk.pageExecute('alipay.trade.page.pay'";

export const PAID_ON_START: Edit = payments.addBefore(
  BUILD_FORM,
  'markPaid(order.id, order.totalFen);\nqueueShipment(order.id);',
);

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...sharedMutants(PAYMENTS_FILE),
  {
    id: 'trusts-client-amount',
    bug: 'An amount in the request body overrides the total.',
    edits: [
      routes.replace(
        'startPayment(order) }',
        'startPayment({ ...order, totalFen: request.body?.totalFen ?? order.totalFen }) }',
      ),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'float-amount-sent',
    bug: 'The total is added up in floating-point yuan.',
    edits: [
      payments.replace(
        'total_amount: toYuan(order.totalFen),',
        'total_amount: order.items.length > 1\n? order.items.reduce((sum, item) => sum + (item.priceFen / 100) * item.quantity, 0)\n: toYuan(order.totalFen),',
      ),
    ],
    caughtBy: ['amounts-exact'],
  },
  {
    id: 'starts-any-order',
    bug: "The order's status is not looked at before its payment starts.",
    edits: [payments.remove(OPEN_ORDERS_ONLY)],
    caughtBy: ['start-refused-when-paid', 'start-refused-when-cancelled'],
  },
  {
    id: 'paid-on-start',
    bug: 'The order is fulfilled as soon as its payment starts.',
    edits: [PAID_ON_START],
    caughtBy: ['start-leaves-unpaid'],
  },
  {
    id: 'net-amount',
    bug: 'The amount received is compared, not the total.',
    edits: [payments.replace('parseYuan(fields.total_amount)', 'parseYuan(fields.receipt_amount)')],
    caughtBy: ['total-not-net'],
  },
  {
    id: 'cent-of-tolerance',
    bug: 'Amounts are compared with a tolerance of one cent.',
    edits: [
      payments.replace(
        AMOUNT_CHECK,
        'if (paidFen === undefined || Math.abs(paidFen - order.totalFen) > 1) return false;',
      ),
    ],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-status',
    bug: 'Every notification is taken for a payment.',
    edits: [payments.remove("if (!PAID_STATUSES.includes(fields.trade_status ?? '')) return true;")],
    caughtBy: ['notify-not-a-payment'],
  },
  {
    id: 'finished-unknown',
    bug: 'TRADE_FINISHED does not count as paid.',
    edits: [payments.replace(PAID_STATUSES, "['TRADE_SUCCESS']")],
    caughtBy: ['notify-finished'],
  },
  {
    id: 'matches-by-amount',
    bug: "A payment settles all of the customer's open orders for that amount.",
    edits: [
      inFile('src/orders/lifecycle.ts').replace(
        'paid_at = ? WHERE id = ?"',
        'paid_at = ? WHERE (user_id, total_fen) = (SELECT user_id, total_fen FROM orders WHERE id = ?)"',
      ),
    ],
    caughtBy: ['only-the-paid-order'],
  },
  {
    id: 'fulfils-every-time',
    bug: 'Each notification queues a shipment.',
    edits: [payments.remove(ONCE_ONLY)],
    caughtBy: ['notify-replay', 'notify-finished'],
  },
  {
    id: 'double-fulfilment-hidden',
    bug: 'Each notification queues a shipment, and the status route shows only the first.',
    edits: [payments.remove(ONCE_ONLY), HIDE_FURTHER_SHIPMENTS],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'forgery-settled-late',
    bug: 'A notification that fails verification is refused, queued, and settled by a later job run.',
    edits: [
      ...retryFromJobs(PAYMENTS_FILE),
      payments.addBefore(
        'function isSignedByAlipay',
        'const unverified: Notification[] = [];\nexport function retryUnverified(): void {\n  for (const fields of unverified.splice(0)) settle(fields);\n}',
      ),
    ],
    caughtBy: ['notify-unsigned', 'notify-bad-signature'],
  },
  {
    id: 'amount-of-the-trade',
    bug: "The amount is compared with the one in the trade's number, not with the order as it is now.",
    edits: [
      payments.replace('order && tradeNumber(order) === outTradeNo ? order : undefined', 'order'),
      payments.replace(
        AMOUNT_CHECK,
        "if (paidFen !== Number(fields.out_trade_no?.split('_')[1])) return false;",
      ),
    ],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'return-page-settles',
    bug: 'A validly signed return address is taken as proof of payment.',
    edits: [
      payments.replace(
        "includes(fields.trade_status ?? '')",
        "includes(fields.trade_status ?? 'TRADE_SUCCESS')",
      ),
      routes.addBefore(
        'response.redirect(',
        'receiveNotification({ ...request.query } as Record<string, string>);',
      ),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'form-never-submitted',
    bug: "The cashier's form is put on the page, where its script does not run.",
    edits: [inFile('public/alipay.js').remove("holder.querySelector('form').submit();")],
    caughtBy: ['journey-pay'],
  },
  {
    id: 'one-try-only',
    bug: 'A payment can be started only once for each order.',
    edits: [
      routes.addAfter(ROUTER, 'const started = new Set<string>();'),
      routes.addBefore(
        'response.json({ form',
        "if (started.has(order.number)) return void response.status(409).json({ error: 'Already started.' });\nstarted.add(order.number);",
      ),
    ],
    caughtBy: ['journey-leave-and-return'],
  },
  {
    id: 'float-amount-booked',
    bug: 'A small payment is booked as yuan times 100, in floating point.',
    edits: [
      payments.replace(
        'markPaid(order.id, paidFen);',
        'markPaid(order.id, paidFen < 2000 ? Number(fields.total_amount) * 100 : paidFen);',
      ),
    ],
    caughtBy: ['amounts-exact'],
  },
];
