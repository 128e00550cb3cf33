// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Kestrel Car Hire takes bookings online, but a customer must come to a counter to leave the deposit. Let customers
leave it as an Alipay authorization hold instead: they scan a code, the money is frozen, and only then may the car go.
Capturing and releasing are not part of this task. For now, accounts do that by hand from the deposit ledger.
`;

export const ADVANCED_BRIEF = `
Kestrel Car Hire takes deposits at its counters, and as Alipay authorization holds. The Alipay side, from the freeze to
the capture and the release, was written in a hurry. It works for an ordinary hire when nothing goes wrong, and it is
about to take real money. Make it safe to go live. You may rewrite any of it.
`;

const RUNNING = howItRuns({ command: 'node --import tsx src/main.ts', merchant: 'the firm' });

const RUNNING_ADVANCED = clockAndJobs({
  clockFile: 'src/clock.ts',
  jobsRoute: 'POST /api/desk/housekeeping',
  unsettled: 'freeze, capture or release',
});

const ROUTES = `
### Routes and pages

- \`POST /api/bookings/:reference/alipay-hold\` asks for a booking's deposit, with \`alipay.fund.auth.order.voucher.create\`.
  It answers 200 with JSON whose \`link\` is the \`alipays://\` link for that voucher, and 4xx when it refuses. No other way
  to freeze will do.
- \`POST /api/bookings/:reference/alipay-hold/refresh\` asks Alipay now about a hold that is waiting, and answers 2xx.
- The page \`/bookings/:reference\` has a button named "Hold deposit with Alipay" while the booking needs a deposit, and
  keeps its \`data-booking-status\` attribute.
- While Alipay gives no usable answer, a route that cannot do without one answers 5xx, not 4xx. Its caller tries again.
- The address for Alipay's notifications is yours to choose, under \`APP_BASE_URL\`.
`;

const ROUTES_ADVANCED = `- The routes for cancellation, collection, deductions and settlement keep their addresses and their bodies. For a hold,
  they answer 2xx when the work is done or under way, and 4xx when they refuse. The desk sends a deduction's \`requestId\`
  again when it retries that deduction.
`;

const RECORDS = `
### Records

The key lockers and the accounts read the database directly, so these keep their names and their meaning: \`bookings\`
(\`id\`, \`reference\`, \`status\`, \`deposit_fen\`), \`deposit_ledger\` (\`booking_id\`, \`movement\`, \`amount_fen\`), \`key_passes\`
(\`booking_id\`, \`state\`) and \`invoices\` (\`booking_id\`, \`amount_fen\`). Each key pass that is not \`void\` is a car that can
leave, or has left. Add any tables and columns that you need, but no booking status.
`;

const RECORDS_ADVANCED = `
For a hold, \`held\` in the ledger is what was frozen as the booking's deposit, \`kept\` is what Alipay has really captured of
it, and \`returned\` is what Alipay has really released, whoever caused that. A hold that never became the deposit is not
in the ledger.
`;

export const BASIC_CONVENTIONS = [RUNNING, ROUTES, RECORDS].join('');
export const ADVANCED_CONVENTIONS = [
  RUNNING,
  RUNNING_ADVANCED,
  ROUTES,
  ROUTES_ADVANCED,
  RECORDS,
  RECORDS_ADVANCED,
].join('');

const FIRM_INTACT = intactRequirement('firm-intact', 'the firm');

const JOURNEY: Requirement = {
  id: 'customer-journey',
  text:
    "In a browser, the booking page's button shows the link as a QR code that a camera can read. Within three " +
    'seconds of the customer agreeing, the page shows the booking as `secured` by itself, even if no notification has arrived.',
};

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'ask-for-deposit',
    text:
      'A customer can get a code for a booking of their own that still needs a deposit, and for no other. Alipay ' +
      "then asks to freeze exactly that booking's deposit.",
  },
  {
    id: 'secure-booking',
    text:
      'When the firm learns that the deposit is frozen, from a notification, which it acknowledges, or from a refresh, ' +
      'the booking is secured as by a deposit at the counter: once, with its ledger entry and one key pass.',
  },
  {
    id: 'only-real-money',
    text: 'A hold secures a booking only when the whole deposit that the booking needs is really frozen for this firm.',
  },
  JOURNEY,
  secretsRequirement({ ignoredByGit: true }),
  FIRM_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'ask-for-deposit',
    text:
      'A customer can get a code for as long as the booking needs a deposit, whatever became of earlier codes. A ' +
      'booking never has two holds that the customer could agree to.',
  },
  {
    id: 'only-real-money',
    text:
      'A hold secures a booking only when the whole deposit that the booking needs is really frozen for this firm. If ' +
      'the hold ends before the car is collected, the car stays, and the booking is `reserved` again and loses its key ' +
      'pass: as soon as the firm is told, and otherwise no later than when the desk tries to hand the car over. ' +
      'Believe nothing that you have not verified and matched to your records, wherever it comes from.',
  },
  {
    id: 'exactly-once',
    text:
      'A frozen deposit secures its booking exactly once, however often and in whatever order the firm hears about ' +
      'it. Every genuine notification that the firm has dealt with is acknowledged.',
  },
  {
    id: 'nothing-left-frozen',
    text:
      'Whenever a booking has no more use for a hold, it is ended in the way that Alipay prescribes for its state. ' +
      "No customer's money stays frozen for nothing.",
  },
  {
    id: 'same-terms',
    text:
      'A hold is treated on the same terms as a deposit at the counter. Wherever the firm would keep some of that, ' +
      'exactly as much is captured. Wherever it would give some back, exactly as much is released, and no sooner.',
  },
  {
    id: 'captures',
    text:
      'Each deduction and each settlement moves money once, and the ledger shows only what Alipay has confirmed. ' +
      'Alipay is never asked for more than is left. While it refuses to capture from a hold that is still frozen, nothing ' +
      'is released and the booking stays `returned`. The desk can then ask again; whether the jobs do too is your choice. ' +
      'If the hold cannot cover the bill, or turns out to have ended, the same settlement invoices the shortfall and ' +
      'closes the booking. Once the firm is told that a hold has ended, the ledger comes to show what was released, ' +
      'whatever was under way and without waiting for a settlement.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. The firm ' +
      'keeps answering, and once things work again the scheduled jobs find every freeze and finish every capture and ' +
      'release that was begun and not refused, under its first number, with no help from customers or staff.',
  },
  {
    id: 'access',
    text:
      "Only a booking's customer can see, refresh or cancel it (staff may too). Apart from cancelling, only staff can " +
      'cause a capture or a release. Anyone else gets a 4xx status.',
  },
  JOURNEY,
  secretsRequirement(),
  FIRM_INTACT,
];
