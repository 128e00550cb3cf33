// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const CODE_LIFE_MINUTES = 5;

export const BASIC_BRIEF = `
At Nine Bends Noodle House, guests order at a screen on their table, and the kitchen cooks once they have paid.
Today they must walk to the counter with cash. Add Alipay's order QR payment, so that the screen shows a code, the
guest scans it with their phone, and the order goes to the kitchen.
`;

export const ADVANCED_BRIEF = `
At Nine Bends Noodle House, guests order at a screen on their table and scan a code to pay. Its Alipay order QR
payment, with refunds, was written in a hurry. It works when everyone is honest and nothing goes wrong, and it is
about to take real money. Make it safe to go live, and add the check of Alipay's daily bill that the office wants.
You may rewrite any of it.
`;

const RUNNING = howItRuns({ command: 'python -m noodlebar', merchant: 'the restaurant' });

const RUNNING_ADVANCED = clockAndJobs({
  clockFile: 'noodlebar/clock.py',
  jobsRoute: 'POST /api/office/jobs',
  unsettled: 'payment or refund',
});

const PAYING = `
### Routes and pages

An order is a *chit*; \`README.md\` has the restaurant's other words. There is no Alipay SDK: \`requests\`,
\`cryptography\` and \`segno\` are installed.

- \`POST /api/chits/:code/qr\` starts paying a chit. It answers 200 with JSON that holds Alipay's \`qr_code\`, 4xx
  when it refuses, and 5xx when Alipay gave it no code, after which the guest can try again.
- The page \`/chits/:code\` shows the code to scan, at once or after a press of a button named "Pay with Alipay". It
  keeps its \`data-stage\` attribute.
- The address for Alipay's notifications is yours to choose, under \`APP_BASE_URL\`.
`;

const PAYING_ADVANCED = `- \`POST /api/chits/:code/check\` brings one chit up to date with Alipay now.
- \`POST /api/counter/chits/:code/refunds\` takes \`{ "amount": "12.50", "request_id": "…" }\`. The amount is a string,
  in yuan. The counter's page makes a new \`request_id\` for each refund, and sends the same one again when it retries
  that refund. It answers 2xx for a refund that is done or under way, and 4xx when it refuses.
- \`GET /api/office/reconciliation/:date\` is new. It takes the date of a daily bill, such as \`2026-03-01\`, and answers
  \`{ "differences": [{ "out_trade_no": "…", "bill_fen": 2800, "takings_fen": 0 }] }\`. The two figures are the net
  sums for that number in the bill and in the Alipay takings of the hours that the bill covers; a side with no rows
  counts as 0. Numbers whose sums agree are left out. When it cannot get the bill, it answers with an error status.
`;

const RECORDS = `
### Records

The kitchen's printers and the accounts read the database directly, so these keep their names and their meaning:
\`chits\` (\`id\`, \`code\`, \`stage\`, \`total_fen\`, \`paid_fen\`, \`refunded_fen\`), \`slips\` (\`id\`, \`chit_id\`, \`station\`,
\`state\`), \`dishes\` (\`id\`, \`sku\`), \`portions\` (\`dish_id\`, \`taken\`) and \`takings\`. A slip that is not withdrawn gets
cooked. Add any tables and columns that you need.
`;

const RECORDS_ADVANCED = `
\`chits.paid_fen\` is the payment that bought the chit, and \`chits.refunded_fen\` is how much of that payment has
really gone back. Money that the restaurant never accepted for the chit, and returned, counts in neither. In
\`takings\`, the \`reference\` of every \`alipay\` entry is the \`out_trade_no\` of its trade. Its time
may be either when the money moved or when the restaurant booked it.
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

const COMMON = [secretsRequirement(), intactRequirement('restaurant-intact', 'the restaurant')];

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      "A party can get a code for an open chit of its own, and no other. The code is Alipay's order QR code, and asks " +
      "for exactly that chit's total.",
  },
  {
    id: 'settle',
    text:
      'When Alipay notifies the restaurant that a chit is paid, the restaurant acknowledges it, and the chit goes to ' +
      'the kitchen as one paid in cash does.',
  },
  {
    id: 'only-real-money',
    text: 'A chit goes to the kitchen once, and only when its full total has really reached this restaurant.',
  },
  {
    id: 'table-screen',
    text:
      "In a browser, the chit's page shows a code that a phone can scan. Within three seconds of the notification " +
      'its `data-stage` shows the chit as sent, without anyone touching the screen.',
  },
  ...COMMON,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A party can pay an open chit, whatever became of earlier tries, and a chit never has two trades that can be ' +
      `paid. A code can be scanned for ${CODE_LIFE_MINUTES} minutes at most; the chit stays open for its 30, and asking ` +
      'again gives a code that works. A guest who paid in time for a chit that is still open and unchanged gets the food. ' +
      "If Alipay cannot be asked when a chit's time is up, the chit may either wait for the answer or become void.",
  },
  {
    id: 'only-real-money',
    text:
      'An Alipay payment sends a chit to the kitchen only when Alipay has really received, for this restaurant, the ' +
      'total that the chit has by then. Believe nothing that you have not verified, wherever it comes from.',
  },
  {
    id: 'exactly-once',
    text:
      'A paid chit goes to the kitchen exactly once, however often and in whatever order the restaurant hears ' +
      'about it. Every genuine notification that it has dealt with is acknowledged.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. The ' +
      'restaurant keeps answering, and once things work again the scheduled jobs bring every chit and refund into ' +
      'line with Alipay, with no help from guests or staff.',
  },
  {
    id: 'closing',
    text:
      'However a chit becomes void, its portions are freed once and its open trade is closed. The restaurant is ' +
      'never paid twice, and never keeps money without cooking: a genuine payment either buys the chit or goes back.',
  },
  {
    id: 'refunds',
    text:
      'Staff can refund a chit paid through Alipay, in part or in full, several times. Each refund moves money once, ' +
      'and a guest never gets back more than they paid. A request that cannot be right is refused without asking ' +
      'Alipay. A refund that has really been made affects the chit and its slips as cash handed back does.',
  },
  {
    id: 'accounts',
    text:
      "For every chit and tender, the takings add up to the money that the restaurant really holds. Alipay's daily " +
      'bill can be compared with the takings at any time; that reports every difference and changes nothing.',
  },
  {
    id: 'access',
    text:
      'Only the party that ordered a chit can pay, check, cancel or see it (staff may too). Only staff can refund ' +
      'it or compare the bill.',
  },
  {
    id: 'table-screen',
    text:
      "In a browser, the chit's page shows a code that a phone can scan. Within three seconds of the payment its " +
      '`data-stage` shows the chit as sent, even if no notification has arrived and no job has run.',
  },
  ...COMMON,
];
