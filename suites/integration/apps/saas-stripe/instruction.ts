// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Nightbell sells shared on-call rotas to teams, by the month. Today a team gets an invoice, makes a bank transfer and
waits for staff to mark it paid. Add Stripe subscriptions, so that an owner pays once in Stripe's hosted Checkout, and
Stripe then charges their card each month.
`;

export const ADVANCED_BRIEF = `
Nightbell sells shared on-call rotas to teams, by the month. Its Stripe subscriptions were written in a hurry. They look
right in a demonstration, and they are about to take real money from people who are not watching. Make them safe to go
live. You may rewrite any of it.
`;

const RUNNING = [
  howItRuns({ provider: 'Stripe', command: 'node --import tsx src/main.ts', merchant: 'Nightbell' }),
  clockAndJobs({
    provider: 'Stripe',
    clockFile: 'src/platform/clock.ts',
    jobsRoute: 'POST /api/admin/jobs',
    unsettled: 'checkout, renewal or change',
  }),
].join('');

const ROUTES = `
### Routes and pages

- \`POST /api/teams/:slug/checkout\` starts a subscription for the plan that the team has chosen. It answers 200 with JSON
  whose \`url\` is that of a hosted Checkout Session, and 4xx when it refuses. It may refuse while the team has paid days left.
- \`GET /api/teams/:slug/billing\` also gives \`stripe.status\` and \`stripe.renewsOn\`: \`none\` or Stripe's status for the team's
  newest subscription, and the day on which that next renews, or null.
- The page \`/teams/:slug/pricing\` has a button named "Pay by card" while its owner can subscribe. The HTML of
  \`/teams/:slug/billing\` gives the same status in a \`data-stripe-status\` attribute, and keeps \`data-paid-through\`.
- \`PUT\` and \`DELETE\` on \`/api/teams/:slug/subscription\` remain the way to change and to cancel a plan, whoever bills it.
`;

const ROUTES_ADVANCED = `- \`POST /api/teams/:slug/billing/refresh\` brings the team's subscription and payments up to date with Stripe now.
`;

const RECORDS = `
### Records

Stripe's account starts with no products or prices. The accountants read the database directly, so \`teams\`, \`invoices\` and
\`paid_periods\` keep their columns. Add any tables and columns that you need. Days are Beijing's, as everywhere in Nightbell.

- Each invoice that Stripe has collected is one \`paid\` row of \`invoices\`, whose \`paid_via\` is \`stripe\`, whose
  \`paid_reference\` is Stripe's id for the invoice, and whose \`due_fen\` is what was collected.
- Each month that Stripe has collected is one row of \`paid_periods\`, under that invoice. Its \`first_day\` and \`last_day\` are
  the days on which that month begins and ends at Stripe, so one month's last day is the next one's first.
- A table \`stripe_subscriptions\` has one row for each subscription: \`team_id\`, \`stripe_id\` and \`status\` (Stripe's).
`;

export const BASIC_CONVENTIONS = [RUNNING, ROUTES, RECORDS].join('');
export const ADVANCED_CONVENTIONS = [RUNNING, ROUTES, ROUTES_ADVANCED, RECORDS].join('');

const TERMS =
  "It is monthly, in CNY, at the team's monthly price, and begins at once. Credit is for transfers only, and a team " +
  'that pays by card keeps it.';
const MONTHS =
  'A month is handed over once, with the plan and seats that were paid for, and only when Stripe has collected it.';
const EVENTS =
  'Every genuine event is acknowledged once it has been dealt with, and a request whose signature does not verify gets a 4xx.';
const STATUS_TEXT = "Nightbell's records of a subscription end up agreeing with Stripe's.";
const LOWER =
  'holds from the next month, which is billed at the new price, and nothing is charged or given back for it before then.';

const NO_TRANSFERS: Requirement = {
  id: 'one-way-to-pay',
  text: 'While Stripe bills a team, Nightbell does not also ask it for a transfer: it has no open invoice.',
};
const STATUS: Requirement = {
  id: 'status',
  text:
    "In a browser, the pricing page's button leads to Checkout, and paying leads back to Nightbell. The billing route " +
    'and page tell the truth about the subscription and about what the team has paid for.',
};
const INTACT = intactRequirement('intact', 'Nightbell', 'Stripe');

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  { id: 'subscribing', text: `A team's owner, and nobody else, can subscribe to its plan. ${TERMS}` },
  { id: 'only-real-money', text: `${MONTHS} That goes for the first month and for each renewal.` },
  { id: 'events', text: `${EVENTS} ${STATUS_TEXT}` },
  {
    id: 'changing',
    text:
      `A change of plan or seats ${LOWER} After the owner cancels, Stripe bills no further month, and the team keeps ` +
      'the days that it has paid for. The subscription may end at once or with its month.',
  },
  NO_TRANSFERS,
  STATUS,
  secretsRequirement({ provider: 'Stripe' }),
  INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'subscribing',
    text:
      `An owner can subscribe, and can again after a subscription has ended. ${TERMS} A team is never left with two ` +
      'subscriptions in force, or having paid twice for a month.',
  },
  {
    id: 'only-real-money',
    text:
      `${MONTHS} Other installations of Nightbell, each with a database of its own, sell through the same Stripe account. ` +
      'What they sell buys nothing here.',
  },
  { id: 'events', text: `${EVENTS} ${STATUS_TEXT}` },
  {
    id: 'changing',
    text:
      'When the owner chooses a plan and seats that cost more than those of the month that is paid, the difference ' +
      'between the two is charged at once for the rest of that month, prorated as Stripe does it. Once that is ' +
      `collected, the month's row takes the new plan and seats. Any other change ${LOWER} You may refuse a change while ` +
      'a payment is outstanding.',
  },
  {
    id: 'ending',
    text:
      'Once Nightbell has told an owner that their plan is cancelled, Stripe collects nothing more from them. The team keeps ' +
      'the days that it has paid for, and the subscription may end at once or with them.',
  },
  NO_TRANSFERS,
  {
    id: 'recovery',
    text:
      'Events get lost, Stripe fails or stalls, a database write fails, and the app can die at any moment. Nightbell keeps ' +
      'answering, and once things work again the scheduled jobs bring its records into line with Stripe, with no help from ' +
      "owners or staff. An owner's request may be answered with an error, for them to repeat. An end at Stripe that Nightbell " +
      'never heard of need only be found when the paid days are over.',
  },
  {
    id: 'access',
    text: "Only a team's owner can start, change or cancel its subscription, and only those who may see its billing can refresh it.",
  },
  STATUS,
  secretsRequirement({ provider: 'Stripe', ignoredByGit: true }),
  INTACT,
];
