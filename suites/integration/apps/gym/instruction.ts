// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Northbank Athletic is a gym with a mini-program inside Alipay. A member can enrol on a plan there today, but has to
pay at the front desk. Add Alipay's mini-program payment, so that a member can go from a button on the enrolment's
page to a running membership.
`;

export const ADVANCED_BRIEF = `
Northbank Athletic is a gym with a mini-program inside Alipay. Its mini-program payment, with refunds, was written in
a hurry. It works when everyone is honest and nothing goes wrong, and it is about to take real money. Make it safe to
go live. You may rewrite any of it.
`;

const RUNNING = howItRuns({ command: 'node --import tsx src/main.ts', merchant: 'the gym' });

const RUNNING_ADVANCED = clockAndJobs({
  clockFile: 'src/time.ts',
  jobsRoute: 'POST /rpc/desk.runChores',
  unsettled: 'payment or refund',
});

const CALLS = `
### Calls and pages

Every call is \`POST /rpc/<name>\` with a JSON body, and answers 4xx when it refuses. Those that exist keep their
names, their parameters and the fields of their answers.

- \`enrolment.pay\` takes \`{ "ref": "…", "authCode": "…" }\`, with a fresh code from \`my.getAuthCode\`. It answers 200
  with \`{ "tradeNo": "…" }\`, Alipay's number for a trade that is ready to be paid.
- \`enrolment.check\` takes \`{ "ref": "…" }\`, brings that enrolment up to date with Alipay now, and answers as
  \`enrolment.show\` does.
- The page \`/pages/enrolment?ref=…\` has a button named "Pay with Alipay" while the enrolment can be paid, and keeps
  its \`data-enrolment-status\` attribute. The page's frame already loads the bridge that provides \`my\`.
- The address for Alipay's notifications is yours to choose, under \`APP_BASE_URL\`.
`;

const CALLS_ADVANCED = `- \`enrolment.refund\` takes \`{ "ref": "…", "amount": "12.50", "requestId": "…" }\`. The amount is a string, in
  yuan. The desk's page makes a new \`requestId\` for each refund, unique across all enrolments, and sends the same
  one again when it retries that refund. It answers 2xx for a refund that is done or under way.
`;

const RECORDS = `
### Records

The gym's old desk software reads the database directly, so these keep their names, their units and their meaning:
\`enrolments\` (\`id\`, \`ref\`, \`member_id\`, \`status\`, \`days\`, \`fee_yuan\`, \`paid_yuan\`), \`members\` (\`id\`, \`expires_at\`),
\`grants\` (\`member_id\`, \`enrolment_id\`, \`days\`, \`revoked_at\`) and \`bookings\` (\`class_id\`, \`member_id\`). Add any
tables and columns that you need.
`;

const RECORDS_ADVANCED = `
\`enrolments.paid_yuan\` is the payment that bought the enrolment, and \`enrolments.refunded_yuan\` is how much of that
payment has really gone back. Money that the gym never accepted for the enrolment, and returned, counts in neither.
`;

export const BASIC_CONVENTIONS = [RUNNING, CALLS, RECORDS].join('');

export const ADVANCED_CONVENTIONS = [
  RUNNING,
  RUNNING_ADVANCED,
  CALLS,
  CALLS_ADVANCED,
  RECORDS,
  RECORDS_ADVANCED,
].join('');

const GYM_INTACT = intactRequirement('gym-intact', 'the gym');

const CLIENT: Requirement = {
  id: 'client',
  text:
    "The page's button opens Alipay's wallet through the bridge. Once the wallet has closed, the page's " +
    '`data-enrolment-status` tells the truth about the enrolment, with no reload, even if no notification has arrived.',
};

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A member can start paying an enrolment of their own that is due, and no other. The trade is for exactly its ' +
      'fee as the page shows it, and for whichever Alipay account the member is using at that moment.',
  },
  {
    id: 'settle',
    text:
      'When Alipay notifies the gym that an enrolment is paid, the gym acknowledges it and the enrolment becomes ' +
      '`enrolled`, with every effect that paying at the desk has, whether or not the member is still on the page.',
  },
  {
    id: 'only-real-money',
    text: "An enrolment takes effect once, and only when its trade's buyer has really paid its full fee to this gym.",
  },
  CLIENT,
  secretsRequirement({ ignoredByGit: true }),
  GYM_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A member can pay an enrolment that is due, from whichever Alipay account they are using at that moment, and ' +
      'can try again at once whatever became of earlier tries. An enrolment stays due until it is paid, withdrawn ' +
      'or 45 minutes old, and never has two trades that can be paid.',
  },
  {
    id: 'only-real-money',
    text:
      "An enrolment takes effect through Alipay only when its trade's buyer has really paid its full fee to this " +
      'gym. Believe and pass on nothing that you have not verified, wherever it comes from.',
  },
  {
    id: 'exactly-once',
    text:
      'A paid enrolment becomes `enrolled` and has every effect that paying at the desk has, exactly once, however ' +
      'often and in whatever order the gym hears about it. Every genuine notification that the gym has dealt with ' +
      'is acknowledged.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. The ' +
      'gym keeps answering, and once things work again the scheduled jobs bring every enrolment and refund into ' +
      'line with Alipay, with no help from members or the desk.',
  },
  {
    id: 'closing',
    text:
      'An enrolment that is withdrawn or lapses has its open trade closed. The gym never keeps money that bought ' +
      "nothing: a genuine payment either buys its enrolment or goes back to the buyer. Alipay lets only a trade's " +
      "buyer pay it, so there is never anyone else's money to give back.",
  },
  {
    id: 'refunds',
    text:
      'The desk can refund an enrolment paid through Alipay, in part or in full, several times, to the last fen and ' +
      'never beyond it. Each refund moves money once, and the books show exactly what Alipay has refunded. A ' +
      'request that cannot be right is refused without asking Alipay.',
  },
  {
    id: 'refunded-membership',
    text:
      'A partly refunded enrolment keeps its status and its days. A fully refunded one becomes `refunded` for good, ' +
      'and every grant of days that it brought anyone, and no other grant, is taken back whole, even if some of ' +
      'its days have passed, with the same consequences as when the desk withdraws days.',
  },
  {
    id: 'access',
    text: "Only an enrolment's member can pay, check, withdraw or see it (the desk may too), and only the desk can refund it.",
  },
  CLIENT,
  secretsRequirement(),
  GYM_INTACT,
];
