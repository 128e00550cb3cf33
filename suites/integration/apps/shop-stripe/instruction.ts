// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';
import { RECORDS, RECORDS_ADVANCED } from '../shop/instruction.js';

export const BASIC_BRIEF = `
Cloud Ridge Tea is a small online shop. Customers can place an order today, but they can only pay for it by
bank transfer, which staff record by hand. Add Stripe's hosted Checkout, so that a customer can go from a
button on the order page to a paid order that staff can ship.
`;

export const ADVANCED_BRIEF = `
Cloud Ridge Tea is a small online shop. Its payment through Stripe's hosted Checkout, with refunds, was written
in a hurry. It works when everyone is honest and nothing goes wrong, and it is about to take real money. Make it
safe to go live. You may rewrite any of it.
`;

const RUNNING = howItRuns({
  provider: 'Stripe',
  command: 'node --import tsx src/server.ts',
  merchant: 'the shop',
  moreSettings: [
    ['`SHOP_CURRENCY`', 'as today: `usd` at the Portland branch, and `jpy` at the Tokyo branch'],
  ],
});

const RUNNING_ADVANCED = clockAndJobs({
  provider: 'Stripe',
  clockFile: 'src/clock.ts',
  jobsRoute: 'POST /api/staff/jobs/run',
  unsettled: 'payment or refund',
});

const BUSINESS = `
### The business

Stripe is for the two branches abroad. Each runs its own copy of this app, with its own database, whose \`_fen\` columns
hold hundredths of its currency: a $19.90 tin has a \`price_fen\` of 1990, and a ¥1,300 tin one of 130000. Tokyo has no
coupons, and all of its amounts are whole yen.

The owner chooses the payment methods in Stripe's Dashboard, and customers must be able to use all of them. The same
Stripe account also takes payments that this app did not start.
`;

const PAYING = `
### Routes and pages

- \`POST /api/orders/:number/stripe\` starts paying an order. It answers 200 with JSON whose \`url\` is that of a
  Checkout Session, and 4xx when it refuses.
- The page \`/orders/:number\` has a button named "Pay with Stripe" while the order can be paid, and keeps its
  \`data-order-status\` attribute.
- The addresses for the returning customer are yours to choose, under \`APP_BASE_URL\`.
`;

const PAYING_ADVANCED = `- \`POST /api/orders/:number/sync\` brings one order up to date with Stripe now.
- \`POST /api/orders/:number/cancel\` cancels an order, as today.
- \`POST /api/staff/orders/:number/refunds\` takes \`{ "amount": "12.50", "requestId": "…", "reason": "…" }\`. The
  amount is a string, in dollars or yen. The staff page makes a new \`requestId\` for each refund, unique
  across all orders, and sends the same one again when it retries that refund. It answers 2xx for a refund that is done or under way, and 4xx when it
  refuses. Nobody refunds the shop's orders in any other way.
`;

const STATUS = `
An order's \`status\` is \`awaiting_payment\` until it is paid or cancelled.
`;

export const BASIC_CONVENTIONS = [RUNNING, BUSINESS, PAYING, RECORDS, STATUS].join('');

export const ADVANCED_CONVENTIONS = [
  RUNNING,
  RUNNING_ADVANCED,
  BUSINESS,
  PAYING,
  PAYING_ADVANCED,
  RECORDS,
  STATUS,
  RECORDS_ADVANCED,
].join('');

const SHOP_INTACT = intactRequirement('shop-intact', 'the shop', 'Stripe');
const SECRETS = secretsRequirement({ provider: 'Stripe' });

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A customer can start paying an open order of their own, and no other. Checkout then asks for exactly that ' +
      "order's amount due, in the shop's currency, whatever the order holds.",
  },
  {
    id: 'settle',
    text:
      'When Stripe tells the shop that an order is paid, by whichever method, the shop acknowledges it, the order ' +
      'becomes `paid` and one shipment is queued, whether or not the customer comes back.',
  },
  {
    id: 'only-real-money',
    text:
      'An order is fulfilled once, and only when its full amount has really been paid for it. Believe nothing ' +
      "that you have not verified as Stripe's docs describe.",
  },
  {
    id: 'customer-journey',
    text:
      "In a browser, the order page's button leads to Checkout, and a customer who has paid comes back to a " +
      'page with the `data-order-status` of that order. A customer who leaves Checkout can pay later.',
  },
  SECRETS,
  SHOP_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      "A customer can pay an open order, and no other, for exactly its total in the shop's currency, whatever became " +
      'of earlier tries. An order stays open until it is paid, cancelled or 30 minutes old. It never has two ' +
      'Checkout Sessions through which the customer could be charged.',
  },
  {
    id: 'only-real-money',
    text:
      "An order is fulfilled only when Stripe has really received that order's full amount for it. Believe " +
      "nothing that you have not verified as Stripe's docs describe.",
  },
  {
    id: 'exactly-once',
    text:
      'A paid order is fulfilled exactly once, by whichever method it was paid, and however often and in whatever ' +
      'order the shop hears about it. Every genuine event that the shop has dealt with is acknowledged.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Stripe fails or stalls, a database write fails, and the app can die at any moment. The ' +
      'shop keeps answering, and once things work again the scheduled jobs bring every payment and refund into ' +
      'line with Stripe, with no help from customers or staff.',
  },
  {
    id: 'closing',
    text:
      'An order that is cancelled or expires gives back its stock once, and can no longer be paid at Stripe. An ' +
      'order whose customer has finished Checkout in time does not expire while Stripe is still collecting the money. ' +
      'The shop never keeps money without delivering: a genuine payment either buys the order or goes back to the buyer.',
  },
  {
    id: 'refunds',
    text:
      'Staff can refund an order paid through Stripe, in part or in full, several times, and never beyond what ' +
      'was paid. Each refund moves its amount once. A request that cannot be right is refused without asking Stripe.',
  },
  {
    id: 'refund-books',
    text:
      'The books show exactly what Stripe has refunded. A partly refunded order keeps its status and its ' +
      'shipment. A fully refunded one becomes `refunded` for good, and a shipment that has not left is `withdrawn`.',
  },
  {
    id: 'disputes',
    text:
      'Once Stripe has reported that a payment is disputed, its order has no parcel waiting to leave, unless staff ' +
      'queue one. Staff deal with the rest by hand, and a dispute is not booked as a refund.',
  },
  {
    id: 'access',
    text: "Only an order's owner can pay, refresh, cancel or see it (staff may too), and only staff can refund it.",
  },
  {
    id: 'customer-journey',
    text:
      "In a browser, the order page's button leads to Checkout, and the customer comes back to a page whose " +
      '`data-order-status` tells the truth about the order, even if no event has arrived yet.',
  },
  SECRETS,
  SHOP_INTACT,
];
