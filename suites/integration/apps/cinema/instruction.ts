// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
The Paper Moon Cinema has a phone app (\`client/\`) and an API (\`server/\`). Members can hold seats in the app today,
but must pay for them at the counter. Add Alipay's in-app payment, so that a member can go from a button on the
booking's screen to tickets that work at the door.
`;

export const ADVANCED_BRIEF = `
The Paper Moon Cinema has a phone app (\`client/\`) and an API (\`server/\`). Its Alipay in-app payment, with refunds
and ticket returns, was written in a hurry. It works when everyone is honest and nothing goes wrong, and it is about
to take real money. Make it safe to go live. You may rewrite any of it.
`;

const RUNNING = howItRuns({ command: 'node --import tsx server/main.ts', merchant: 'the cinema' });

const RUNNING_ADVANCED = clockAndJobs({
  clockFile: 'server/clock.ts',
  jobsRoute: 'POST /v1/staff/chores',
  unsettled: 'payment or refund',
});

const PAYING = `
### Routes and screens

- \`POST /v1/bookings/:reference/payment\` starts paying a booking. It answers 200 with \`{ "orderString": "…" }\`, and
  4xx when it refuses.
- \`POST /v1/bookings/:reference/payment/check\` brings one booking up to date with Alipay now, and answers with the
  booking. Its JSON body may hold the wallet's \`resultStatus\` and \`result\`.
- The address for Alipay's notifications is yours to choose, under \`APP_BASE_URL\`.
- The client is graded in a browser, where the shell already loads \`AlipayBridge\`. It keeps its token where it does
  today. The screen \`/bookings/:reference\` has a button named "Pay with Alipay" while the booking can be paid, and
  keeps its \`data-booking-status\` attribute. Within a few seconds of the wallet closing, an element on it has
  \`data-payment-result\`: \`paid\`, \`cancelled\`, \`failed\` or \`processing\`. The button may be hidden or disabled
  while the wallet is open or the result is \`processing\`.
`;

const PAYING_ADVANCED = `- \`POST /v1/staff/bookings/:reference/refunds\` takes \`{ "amount": "12.50", "requestId": "…", "reason": "…" }\`. The
  amount is a string, in yuan. The back office makes a new \`requestId\` for each refund, unique across all bookings,
  and sends the same one again when it retries that refund.
- \`POST /v1/bookings/:reference/seats/:seat/return\` returns one ticket. Like the route above, it answers 2xx for a
  refund that is done or under way, and 4xx when it refuses.
- A booking's JSON has \`paymentState\`. Until a payment has bought the booking, it is \`none\` (never started),
  \`pending\` (a trade may still be paid) or \`failed\` (its trades were closed unpaid, or bought nothing and are given
  back). From then on it describes that payment alone, whether in cash or through Alipay: \`paid\`, \`refunding\` (a
  refund is under way), \`partly_refunded\` or \`refunded\`.
`;

const RECORDS = `
### Records

The door and the accounts read the database directly, so these keep their names and their meaning: \`bookings\` (\`id\`,
\`reference\`, \`member_id\`, \`screening_id\`, \`status\`, \`price_fen\`, \`received_fen\`, \`returned_fen\`), \`tickets\`
(\`code\`, \`booking_id\`, \`seat\`, \`status\`), \`seat_claims\` (\`booking_id\`, \`seat\`), \`point_entries\` (\`member_id\`,
\`booking_id\`, \`points\`) and \`members\` (\`id\`, \`points\`). Bookings keep the statuses that they have today, and a ticket
that is \`valid\` or \`used\` counts as handed over. Add any tables and columns that you need.
`;

const RECORDS_ADVANCED = `
\`received_fen\` is the payment that bought the booking, and \`returned_fen\` is how much of that payment has really
gone back. Money that the cinema never accepted for the booking, and gave back, counts in neither.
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

const CINEMA_INTACT = intactRequirement('cinema-intact', 'the cinema');

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A member can start paying a held booking of their own, and no other. The order string is for ' +
      "Alipay's in-app payment, and asks for exactly that booking's price.",
  },
  {
    id: 'settle',
    text:
      'When Alipay notifies the cinema that a booking is paid, the cinema acknowledges it, and the member gets ' +
      'all that a sale at the counter would give, whether or not their phone is still there.',
  },
  {
    id: 'only-real-money',
    text: 'A booking is confirmed once, and only when its full price has really reached this cinema.',
  },
  {
    id: 'client',
    text:
      "The booking's button opens the wallet through the bridge. When the wallet closes, the screen shows the " +
      'booking as paid exactly when it really is, even if no notification has arrived yet. Otherwise it tells a ' +
      'cancelled payment, a failed one and one whose result is not known apart.',
  },
  secretsRequirement({ clientDoesNotSign: true }),
  CINEMA_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A member can pay a held booking, and no other, whatever became of earlier tries. A booking stays held until ' +
      'it is paid, is released or its hold runs out, and never has two open trades.',
  },
  {
    id: 'only-real-money',
    text:
      "A booking gets tickets only when Alipay has really received that booking's full price for this cinema. " +
      'Believe nothing that you have not verified, wherever it comes from.',
  },
  {
    id: 'exactly-once',
    text:
      'A paid booking gets its tickets exactly once and keeps them, whatever the cinema hears about it, however ' +
      'often and in whatever order. Every genuine notification that the cinema has dealt with is acknowledged.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. The ' +
      'cinema keeps answering, and once things work again the scheduled jobs bring every booking and refund into ' +
      'line with Alipay, with no help from members or staff.',
  },
  {
    id: 'seats',
    text:
      'A booking that is released or lapses frees its seats, and its open trade is closed. No seat is ever sold ' +
      'twice, and a sale is never taken back to make room for another. The cinema never keeps money without ' +
      'giving tickets for it: a genuine payment either buys the booking or goes back to the buyer.',
  },
  {
    id: 'refunds',
    text:
      'Staff can refund a booking paid through Alipay, in part or in full, several times, and never beyond what ' +
      'was paid. Each refund moves money once. A request that cannot be right is refused without asking Alipay.',
  },
  {
    id: 'returns',
    text:
      'Until the screening starts, a member can return a ticket paid through Alipay for the price of its seat, ' +
      'which goes on sale again. A ticket is either used or returned, never both.',
  },
  {
    id: 'books',
    text:
      'The books and `paymentState` show exactly what Alipay has done. A partial refund by staff leaves a booking ' +
      'its status and its tickets. A fully refunded booking is `refunded` for good, and its unused tickets are ' +
      "`void`. A booking's points are always what the money that the cinema has kept for it would earn.",
  },
  {
    id: 'access',
    text:
      "Only a booking's owner can see, pay, check or release it, or return its tickets (staff may too), and only " +
      'staff can refund an amount.',
  },
  {
    id: 'client',
    text:
      "The booking's button opens the wallet. When the wallet closes, the screen shows the booking as paid exactly " +
      'when it really is, even if no notification has arrived yet.',
  },
  {
    id: 'tests',
    text:
      'Add tests that would fail if one of these safeguards were removed: the check of the amount in a ' +
      'notification, who may return a ticket, that a refunded booking stays refunded, that a retried refund ' +
      'moves money once, and the limit on the sum of refunds. Those that exist pass as they are, with or ' +
      'without Alipay settings, and everything that the cinema does today still works.',
  },
  secretsRequirement(),
];
