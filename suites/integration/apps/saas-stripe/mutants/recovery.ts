// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs of the advanced reference that show only when something else goes wrong too.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { booking, CANCEL, catchingUp, changes, client } from './shared.js';

const watching = inFile('src/modules/stripe/watching.ts');

export const RECOVERY_MUTANTS: readonly Mutant[] = [
  {
    id: 'no-turns',
    bug: "A team's requests do not wait for each other.",
    edits: [
      inFile('src/modules/stripe/turns.ts').replace(
        '(lastInLine.get(teamId) ?? Promise.resolve()).then(work)',
        'work()',
      ),
    ],
    caughtBy: ['parallel-checkouts'],
  },
  {
    id: 'renewals-not-followed-up',
    bug: 'The jobs follow up checkouts and changes, but not renewals.',
    edits: [
      watching.replace(
        "WHERE status NOT IN ('canceled', 'incomplete_expired')",
        "WHERE status = 'incomplete'",
      ),
    ],
    caughtBy: ['lost-notifications'],
  },
  {
    id: 'cancel-error-swallowed',
    bug: 'When Stripe fails to cancel, that is logged and the owner is told that it worked.',
    edits: [changes.replace(CANCEL, 'await stripe().subscriptions.cancel(current.id).catch(console.error);')],
    caughtBy: ['gateway-error'],
  },
  {
    id: 'no-timeout',
    bug: "The SDK's own timeout of 80 seconds is left in place.",
    edits: [client.remove("timeout: numberFromEnvironment('STRIPE_TIMEOUT_MS', 5000),")],
    caughtBy: ['gateway-timeout'],
  },
  {
    id: 'change-not-watched',
    bug: 'Nothing is stored before a change is sent, so the jobs do not know that its result is open.',
    edits: [changes.replace('watch(teamId, IN_DOUBT_MS);\n    if (monthlyPriceFen', 'if (monthlyPriceFen')],
    caughtBy: ['lost-reply'],
  },
  {
    id: 'checkouts-in-memory',
    bug: 'The jobs follow up only the teams that have opened a checkout since the app started.',
    edits: [
      watching.addBefore('export function checkoutOf(', 'const opened = new Set<number>();'),
      watching.addBefore("execute('UPDATE stripe_customers SET checkout_id", 'opened.add(teamId);'),
      watching.replace(
        'teams.map(({ id }) => id)',
        'teams.map(({ id }) => id).filter((id) => opened.has(id))',
      ),
    ],
    caughtBy: ['crash-during-checkout'],
  },
  {
    id: 'no-transaction',
    bug: 'An invoice and its period are stored one after the other.',
    edits: [catchingUp.replace('atomically(() => {', '((work: () => void) => work())(() => {')],
    caughtBy: ['failed-write'],
  },
  {
    id: 'guard-in-memory',
    bug: 'Which invoices have been booked is remembered only in memory.',
    edits: [
      booking.addBefore('/** Books a paid invoice', 'const booked = new Set<string>();'),
      booking.replace(
        'if (isBooked(invoice.id)) return;',
        'if (booked.has(invoice.id)) return;\nbooked.add(invoice.id);',
      ),
    ],
    caughtBy: ['once-only-is-durable'],
  },
];
