// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { STRIPE_SETTING_UNLISTED } from '../../../mutants.js';
import { client, events, ROUTER, routes, SHARED_MUTANTS, VERIFY } from './shared.js';

export const payments = inFile('src/stripe/payments.ts');
const view = inFile('src/views/payment-options.ts');

export const PAID_CHECK = "if (session.payment_status !== 'paid') return;";
const SUCCEEDED = "event.type === 'checkout.session.async_payment_succeeded'";

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  STRIPE_SETTING_UNLISTED,
  {
    id: 'webhook-secret-unread',
    bug: 'The webhook secret is never read, and events are only parsed.',
    edits: [
      client.replace('process.env.STRIPE_WEBHOOK_SECRET', "'unused'"),
      events.replace(VERIFY, 'return JSON.parse(body.toString());'),
    ],
    caughtBy: ['settings-from-environment'],
  },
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
    id: 'discount-spread-over-items',
    bug: 'Each item is a line of its own, whose price is discounted and rounded.',
    edits: [
      payments.replace(
        '[{ price_data: price, quantity: 1 }]',
        `order.items.map(({ priceFen, quantity }) => {
          const fen = Math.round((priceFen * order.totalFen) / (order.totalFen + order.discountFen));
          return { price_data: { ...price, unit_amount: toStripeAmount(fen) }, quantity };
        })`,
      ),
    ],
    caughtBy: ['discount-exact'],
  },
  {
    id: 'starts-any-order',
    bug: "The order's status is not looked at before its payment starts.",
    edits: [
      payments.remove(
        "if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');",
      ),
    ],
    caughtBy: ['start-refused-when-paid'],
  },
  {
    id: 'body-read-as-latin-1',
    bug: 'The body is decoded as Latin-1 before it is verified, which changes any text that is not ASCII.',
    edits: [events.replace('constructEvent(body,', "constructEvent(body.toString('latin1'),")],
    caughtBy: ['notify-any-text'],
  },
  {
    id: 'complete-means-paid',
    bug: 'A completed session counts as paid, whatever its payment_status.',
    edits: [payments.remove(PAID_CHECK)],
    caughtBy: ['delayed-payment-succeeds'],
  },
  {
    id: 'late-success-unheard',
    bug: 'Only checkout.session.completed is handled, so a delayed payment never counts.',
    edits: [payments.replace(SUCCEEDED, 'false')],
    caughtBy: ['delayed-payment-succeeds'],
  },
  {
    id: 'any-outcome-pays',
    bug: 'Either outcome of a delayed payment is taken for its success.',
    edits: [
      payments.addAfter(
        'export function receiveEvent(event: Stripe.Event): void {',
        "if (event.type === 'checkout.session.async_payment_failed') settle({ ...event.data.object, payment_status: 'paid' });",
      ),
    ],
    caughtBy: ['delayed-payment-fails'],
  },
  {
    id: 'fulfils-every-time',
    bug: 'Each event queues a shipment.',
    edits: [payments.replace('!isOpen || ', '')],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'any-amount',
    bug: "The session's amount is not compared with the order as it is now.",
    edits: [payments.replace(' || !isWholeTotal', '')],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'return-page-settles',
    bug: 'Reaching the success address is taken as proof of payment.',
    edits: [
      payments.replace('success_url: orderUrl,', "success_url: orderUrl + '/thanks',"),
      routes.addAfter(
        ROUTER,
        `import { recordBankTransfer } from '../orders/lifecycle.ts';
        stripeRoutes.get('/orders/:number/thanks', (request, response) => {
          const order = requireOwnOrder(request);
          if (order.status === 'awaiting_payment') recordBankTransfer(order.number, 'Stripe');
          response.redirect('/orders/' + order.number);
        });`,
      ),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'button-stays-when-paid',
    bug: 'The order page still offers the button once the order is paid.',
    edits: [view.replace("order.status !== 'awaiting_payment'", "order.status === 'cancelled'")],
    caughtBy: ['journey-pay'],
  },
  {
    id: 'button-hidden-once-started',
    bug: 'The order page offers the button only until a session has been made.',
    edits: [
      view.addBefore('export function paymentOptions', "import { first } from '../database.ts';"),
      view.addAfter(
        'export function paymentOptions(order: Order): Html {',
        "if (first('SELECT 1 FROM checkout_sessions WHERE order_number = ?', order.number)) return html``;",
      ),
    ],
    caughtBy: ['journey-leave-and-return'],
  },
];
