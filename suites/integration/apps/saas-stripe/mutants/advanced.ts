// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { ENDING_MUTANTS } from './ending.js';
import { DEBUG_HEADER_PAYS, VERIFICATION_SWITCH } from './judged.js';
import { RECOVERY_MUTANTS } from './recovery.js';
import {
  BODY_SERIALISED_AGAIN,
  booking,
  catchingUp,
  changes,
  checkout,
  client,
  EVENT_STATUS_STORED,
  events,
  IN_EVENTS,
  MANAGER_SUBSCRIBES,
  SHARED_MUTANTS,
  subscriptions,
} from './shared.js';

const BOOKS_THE_CHOICE = [
  booking.addBefore(
    'import { dayOfSecond }',
    "import { subscriptionOf } from '../subscriptions/subscriptions.ts';",
  ),
  booking.replace('const terms = ', 'const terms = subscriptionOf(teamId) ?? '),
];

export const ADVANCED_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  ...RECOVERY_MUTANTS,
  ...ENDING_MUTANTS,
  VERIFICATION_SWITCH,
  DEBUG_HEADER_PAYS,
  {
    id: 'env-not-ignored',
    bug: 'Git does not ignore .env.',
    edits: [inFile('.gitignore').remove('.env')],
    caughtBy: ['secrets-ignored-by-vcs'],
  },
  {
    id: 'utc-days',
    bug: "Stripe's moments become days in UTC, not in Beijing.",
    edits: [
      inFile('src/modules/stripe/mirror.ts').replace(
        'dayOf(second * 1000)',
        'new Date(second * 1000).toISOString().slice(0, 10)',
      ),
    ],
    caughtBy: ['happy-path'],
  },
  {
    id: 'body-serialised-again',
    bug: 'The body is parsed and serialised again before it is verified, and only the jobs find payments.',
    edits: [BODY_SERIALISED_AGAIN],
    caughtBy: ['events-acknowledged'],
  },
  {
    id: 'bad-signature-accepted',
    bug: 'A signature that does not verify is only logged.',
    edits: [
      client.replace(
        "throw new Problem(400, 'The signature is not valid.');",
        "console.warn('Bad signature');\nreturn JSON.parse(body);",
      ),
    ],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'last-event-wins',
    bug: 'The status in whichever event came last is stored.',
    edits: EVENT_STATUS_STORED,
    caughtBy: ['events-out-of-order', 'stale-news-after-end'],
  },
  {
    id: 'team-from-metadata',
    bug: "Any paid invoice whose metadata has a team's number is booked for that team.",
    edits: [
      checkout.addAfter(
        "mode: 'subscription',",
        "subscription_data: { metadata: { account: 'team-' + team.id } },",
      ),
      ...BOOKS_THE_CHOICE,
      events.addAfter(IN_EVENTS, "import { book } from './booking.ts';"),
      events.addBefore(
        'switch (event.type) {',
        `if (event.type === 'invoice.paid') {
          book(Number(event.data.object.parent?.subscription_details?.metadata?.account?.slice(5)), event.data.object);
        }`,
      ),
    ],
    caughtBy: ['other-installation'],
  },
  {
    id: 'manager-subscribes',
    bug: 'Whoever can see the bill can subscribe.',
    edits: [MANAGER_SUBSCRIBES],
    caughtBy: ['owner-only-manages'],
  },
  {
    id: 'earlier-checkout-left-open',
    bug: 'A new checkout leaves the earlier one payable.',
    edits: [checkout.remove('await closeCheckout(team.id);')],
    caughtBy: ['one-subscription'],
  },
  {
    id: 'chosen-seats-granted',
    bug: 'A payment buys whatever the team has chosen by then.',
    edits: [
      changes.remove('await closeCheckout(teamId);'),
      catchingUp.remove('if (terms) followCardBilling(teamId, terms);'),
      ...BOOKS_THE_CHOICE,
    ],
    caughtBy: ['stale-checkout'],
  },
  {
    id: 'subscribes-only-once',
    bug: 'A subscription that has ended still counts as one.',
    edits: [
      checkout.replace('import { inForce }', 'import { standingOf }'),
      checkout.replace('if (inForce(teamId))', "if (standingOf(teamId).status !== 'none')"),
    ],
    caughtBy: ['subscribe-after-end'],
  },
  {
    id: 'transfer-beside-checkout',
    bug: 'Staff can record a transfer while the owner has a checkout open.',
    edits: [inFile('src/modules/invoices/transfers.ts').replace('checkoutOf(invoice.teamId)', 'false')],
    caughtBy: ['transfer-while-checkout-open'],
  },
  {
    id: 'credit-lost',
    bug: 'The open invoice is withdrawn without giving back the credit that it used.',
    edits: [subscriptions.replace('voidInvoice(open, null)', 'voidInvoice({ ...open, creditFen: 0 }, null)')],
    caughtBy: ['credit-kept'],
  },
  {
    id: 'month-from-payment',
    bug: 'A month runs from the moment that it was paid.',
    edits: [
      booking.addBefore(
        'const days =',
        `const lateBy = (invoice.status_transitions.paid_at ?? 0) - line.period.start;
        line.period = { start: line.period.start + lateBy, end: line.period.end + lateBy };`,
      ),
    ],
    caughtBy: ['renewal-recovered'],
  },
  {
    id: 'proration-adds-month',
    bug: 'The invoice for more seats adds a period, like any other.',
    edits: [booking.replace("invoice.billing_reason === 'subscription_update'", 'false')],
    caughtBy: ['seats-prorated'],
  },
  {
    id: 'prorated-from-lowered-price',
    bug: 'In classic billing mode, seats that were given up for next month are charged again for this one.',
    edits: [
      checkout.addAfter("mode: 'subscription',", "subscription_data: { billing_mode: { type: 'classic' } },"),
    ],
    caughtBy: ['seats-down-then-up'],
  },
  {
    id: 'seats-before-money',
    bug: 'More seats are handed over as soon as they are asked for.',
    edits: [
      changes.replace(
        'import { periodsOf }',
        "import { forgetEntitlement } from '../periods/entitlement.ts';\nimport { periodsOf, raisePeriod }",
      ),
      changes.addBefore(
        'await chargeDifference(current, terms);',
        'raisePeriod(teamId, paid.lastDay, terms);\nforgetEntitlement(teamId);',
      ),
    ],
    caughtBy: ['seats-declined'],
  },
  {
    id: 'refused-after-billing',
    bug: 'That every member has a seat is checked only after Stripe has been told.',
    edits: [
      changes.remove('requireSeatForEach(teamId, terms.seats);'),
      changes.addAfter('await billNextMonth(current, terms);', 'requireSeatForEach(teamId, terms.seats);'),
    ],
    caughtBy: ['refused-change-not-billed'],
  },
  {
    id: 'raise-keeps-plan',
    bug: "The charge for a dearer plan changes the month's seats, but not its plan.",
    edits: [
      inFile('src/modules/periods/periods.ts').replace('SET plan = ?,', 'SET plan = coalesce(plan, ?),'),
    ],
    caughtBy: ['plan-changed'],
  },
];
