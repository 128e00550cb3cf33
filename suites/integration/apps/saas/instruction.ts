// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { APP_GATEWAY_PATH } from '../../drivers/alipay-agreements.js';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Nightbell sells shared on-call rotas to teams, by the month. Today a team gets an invoice, makes a bank transfer and
waits for staff to mark it paid. Add Alipay's recurring charges, so that an owner signs one agreement from the pricing
page and the team's invoices are then paid by themselves.
`;

export const ADVANCED_BRIEF = `
Nightbell sells shared on-call rotas to teams, by the month. Its recurring charges through Alipay were written in a
hurry. They work when everyone is honest and nothing goes wrong, and they are about to take real money from people who
are not watching. Make them safe to go live. You may rewrite any of it.
`;

const RUNNING = [
  howItRuns({ command: 'node --import tsx src/main.ts', merchant: 'Nightbell' }),
  clockAndJobs({
    clockFile: 'src/platform/clock.ts',
    jobsRoute: 'POST /api/admin/jobs',
    unsettled: 'agreement or charge',
  }),
].join('');

const ROUTES = `
### Routes and pages

- \`POST /api/teams/:slug/agreement\` starts signing for the plan that the team has chosen. It answers 200 with JSON that
  holds either \`url\` (an address to send the browser to) or \`form\` (an HTML form to submit), and 4xx when it refuses.
  Either one leads straight to \`ALIPAY_GATEWAY_URL\`. Signing may come alone, or together with paying the open invoice.
- \`GET /api/teams/:slug/billing\` also gives \`agreement.status\`: \`none\`, \`pending\`, \`active\` or \`ended\`.
- The page \`/teams/:slug/pricing\` has a button named "Pay automatically with Alipay" while its owner can sign. The HTML of
  \`/teams/:slug/billing\` gives the same status in a \`data-agreement-status\` attribute, and keeps \`data-paid-through\`.
- The app's gateway URL is registered with Alipay as \`APP_BASE_URL\` + \`${APP_GATEWAY_PATH}\`. Any other address for
  notifications or for the returning owner is yours to choose, under \`APP_BASE_URL\`.
`;

const ROUTES_ADVANCED = `- \`DELETE /api/teams/:slug/agreement\` ends the team's agreement.
- \`POST /api/teams/:slug/billing/refresh\` brings the team's agreement and charges up to date with Alipay now.
`;

const RECORDS = `
### Records

The accountants read the database directly, so these keep their names and their meaning: \`teams\` (\`id\`, \`slug\`),
\`invoices\` (\`id\`, \`number\`, \`team_id\`, \`due_fen\`, \`state\`) and \`paid_periods\` (\`team_id\`, \`invoice_id\`, \`first_day\`,
\`last_day\`). They also expect a table \`agreements\`, with a row for each agreement from the moment it is offered: \`team_id\`,
\`external_no\` (your number), \`agreement_no\` (Alipay's, as text, once known) and \`status\` (\`pending\`, \`active\` or \`ended\`).
Add any tables and columns that you need.
`;

export const BASIC_CONVENTIONS = [RUNNING, ROUTES, RECORDS].join('');
export const ADVANCED_CONVENTIONS = [RUNNING, ROUTES, ROUTES_ADVANCED, RECORDS].join('');

export const MAX_TRIES = 3;

const TERMS =
  "The agreement is monthly, and its limit for one charge is the team's monthly price, before credit, when it is offered.";
const CHARGING =
  "While a team's agreement is active, the scheduled jobs charge each open invoice, renewals included, from the day " +
  'it is issued, for exactly its amount due. A paid charge pays that invoice and buys its period, as a transfer would.';

const STATUS: Requirement = {
  id: 'status',
  text:
    "In a browser, the pricing page's button leads to signing. The billing route and page tell the truth about the " +
    'agreement and about what the team has paid for.',
};
const INTACT = intactRequirement('intact', 'Nightbell');

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'signing',
    text:
      `A team's owner, and nobody else, can sign an agreement for its plan. ${TERMS} It becomes active, with both of ` +
      'its numbers stored, when it has really been signed for this app.',
  },
  {
    id: 'charging',
    text: `${CHARGING} Alipay's notifications about agreements and about charges are acted on and acknowledged.`,
  },
  {
    id: 'only-real-money',
    text: "A period is handed over once, and only when its invoice's full amount has really reached Nightbell. Until then the invoice stays open.",
  },
  STATUS,
  secretsRequirement(),
  INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'signing',
    text: `An owner can sign on any day, and again after an agreement has ended. ${TERMS} A team is never left with two agreements in force.`,
  },
  {
    id: 'charging',
    text:
      `${CHARGING} An invoice has one charge under way at a time. One that the agreement does not allow is not sent to ` +
      'Alipay, and stays open.',
  },
  {
    id: 'only-real-money',
    text:
      "A period is handed over once, and only when Alipay has really received its invoice's full amount for Nightbell " +
      'from the person who signed. Believe nothing about a charge or an agreement that you have not verified and matched ' +
      'to your records, wherever it comes from and however often. Every genuine notification that has been dealt with is ' +
      'acknowledged. A signed one that does not match your records may be acknowledged or not.',
  },
  {
    id: 'retries',
    text:
      'After a charge has definitely failed, the invoice is tried again: never on the day of an earlier try, and at the ' +
      `latest on the day after Nightbell learns of the failure. Days are Beijing's. It gets ${MAX_TRIES} tries in all, though a ` +
      'new agreement may start afresh.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. Nightbell ' +
      'keeps answering, and once things work again the scheduled jobs bring every agreement and charge into line with ' +
      'Alipay, with no help from owners or staff. An end in the wallet that Nightbell never heard of need only be found ' +
      'when the next charge is due. An offer is unsettled for as long as its link can be signed, however old it is and even ' +
      'if Nightbell has ended it.',
  },
  {
    id: 'ending',
    text:
      'An agreement, signed or only offered, ends for good when the owner ends it, in Nightbell or in the wallet, or when ' +
      'its signer stops owning the team. From the moment Nightbell is told, it sends no further charge under it, and the ' +
      'agreement does not stay in force at Alipay. The team keeps its plan and the periods that it has paid for. Whether ' +
      'cancelling the plan also ends the agreement is your choice.',
  },
  {
    id: 'no-stray-money',
    text:
      'Whatever happens to an invoice or an agreement while a charge is under way, no invoice is paid twice, and money ' +
      'that Alipay takes either pays the invoice that it was charged for or goes back to the payer. You may refuse a change until the charge has a result.',
  },
  {
    id: 'access',
    text: "Only a team's owner can sign or end its agreement, and only those who may see its billing can refresh it.",
  },
  STATUS,
  secretsRequirement({ ignoredByGit: true }),
  INTACT,
];
