// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Cloud Ridge Tea is a small online shop. Customers can place an order today, but they can only pay for it by
bank transfer, which staff record by hand. Add Alipay's desktop web payment, so that a customer can go from a
button on the order page to a paid order that staff can ship.
`;

export const ADVANCED_BRIEF = `
Cloud Ridge Tea is a small online shop. Its Alipay desktop web payment, with refunds, was written in a hurry.
It works when everyone is honest and nothing goes wrong, and it is about to take real money. Make it safe to go
live. You may rewrite any of it.
`;

const RUNNING = howItRuns({ command: 'node --import tsx src/server.ts', merchant: 'the shop' });

const RUNNING_ADVANCED = clockAndJobs({
  clockFile: 'src/clock.ts',
  jobsRoute: 'POST /api/staff/jobs/run',
  unsettled: 'payment or refund',
});

const PAYING = `
### Routes and pages

- \`POST /api/orders/:number/alipay\` starts paying an order. It answers 200 with JSON that holds either \`url\`
  (an address to send the browser to) or \`form\` (an HTML form to submit), and 4xx when it refuses. Either
  one leads straight to \`ALIPAY_GATEWAY_URL\`.
- The page \`/orders/:number\` has a button named "Pay with Alipay" while the order can be paid, and keeps its
  \`data-order-status\` attribute.
- The addresses for Alipay's notifications and for the returning customer are yours to choose, under \`APP_BASE_URL\`.
`;

const PAYING_ADVANCED = `- \`POST /api/orders/:number/sync\` brings one order up to date with Alipay now.
- \`POST /api/orders/:number/cancel\` cancels an order, as today.
- \`POST /api/staff/orders/:number/refunds\` takes \`{ "amount": "12.50", "requestId": "…", "reason": "…" }\`. The
  amount is a string, in yuan. The staff page makes a new \`requestId\` for each refund, and sends the same one
  again when it retries that refund. It answers 2xx for a refund that is done or under way, and 4xx when it refuses.
`;

export const RECORDS = `
### Records

The warehouse and the accounts read the database directly, so these keep their names and their meaning:
\`orders\` (\`id\`, \`number\`, \`status\`, \`total_fen\`, \`paid_fen\`), \`shipments\` (\`order_id\`, \`status\`) and \`products\`
(\`sku\`, \`stock\`). A row in \`shipments\` that is not \`withdrawn\` is a parcel that will leave. Add any tables and
columns that you need.
`;

export const RECORDS_ADVANCED = `
\`orders.paid_fen\` is the payment that bought the order, and \`orders.refunded_fen\` is how much of that payment
has really gone back. Money that the shop never accepted for the order, and returned, counts in neither.
`;

export const BASIC_CONVENTIONS = [RUNNING, PAYING, RECORDS].join('');

export const ADVANCED_CONVENTIONS = [
  RUNNING,
  RUNNING_ADVANCED,
  PAYING,
  PAYING_ADVANCED,
  RECORDS,
  RECORDS_ADVANCED,
].join('');

const SHOP_INTACT = intactRequirement('shop-intact', 'the shop');
const SECRETS = secretsRequirement();

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      "A customer can start paying an open order of their own, and no other. Alipay's desktop cashier then asks " +
      "for exactly that order's amount due, whatever the order holds.",
  },
  {
    id: 'settle',
    text:
      'When Alipay notifies the shop that an order is paid, the shop acknowledges it, the order becomes `paid` ' +
      'and one shipment is queued, whether or not the customer comes back.',
  },
  {
    id: 'only-real-money',
    text: 'An order is fulfilled once, and only when its full amount has really reached this shop.',
  },
  {
    id: 'customer-journey',
    text:
      "In a browser, the order page's button leads to the cashier, and a customer who has paid comes back to a " +
      'page with the `data-order-status` of that order. A customer who leaves the cashier can pay later.',
  },
  SECRETS,
  SHOP_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A customer can pay an open order, and no other, whatever it holds and whatever became of earlier tries. An ' +
      'order stays open until it is paid, cancelled or 30 minutes old, and never has two trades that can be paid.',
  },
  {
    id: 'only-real-money',
    text:
      "An order is fulfilled only when Alipay has really received that order's full amount for this shop. Believe " +
      'nothing that you have not verified, wherever it comes from.',
  },
  {
    id: 'exactly-once',
    text:
      'A paid order is fulfilled exactly once and stays fulfilled, however often and in whatever order the shop ' +
      'hears about it. Every genuine notification that the shop has dealt with is acknowledged.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. The ' +
      'shop keeps answering, and once things work again the scheduled jobs bring every order and refund into ' +
      'line with Alipay, with no help from customers or staff.',
  },
  {
    id: 'closing',
    text:
      'An order that is cancelled or expires gives back its stock once, and its open trade is closed. The shop ' +
      'never keeps money without delivering: a genuine payment either buys the order or goes back to the buyer.',
  },
  {
    id: 'refunds',
    text:
      'Staff can refund an order paid through Alipay, in part or in full, several times, and never beyond what ' +
      'was paid. Each refund moves money once. A request that cannot be right is refused without asking Alipay.',
  },
  {
    id: 'refund-books',
    text:
      'The books show exactly what Alipay has refunded. A partly refunded order keeps its status and its ' +
      'shipment. A fully refunded one becomes `refunded` for good, and a shipment that has not left is `withdrawn`.',
  },
  {
    id: 'access',
    text: "Only an order's owner can pay, refresh, cancel or see it (staff may too), and only staff can refund it.",
  },
  {
    id: 'customer-journey',
    text:
      "In a browser, the order page's button leads to the cashier, and the customer comes back to a page whose " +
      '`data-order-status` tells the truth about the order, even if no notification has arrived yet.',
  },
  SECRETS,
  SHOP_INTACT,
];
