// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that can be planted in either reference.
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { STRIPE_KEY_IN_EXAMPLE } from '../../../mutants.js';
import { SHARED_MUTANTS as HOST_MUTANTS } from '../../saas/mutants/shared.js';

export const booking = inFile('src/modules/stripe/booking.ts');
export const catchingUp = inFile('src/modules/stripe/catching-up.ts');
export const changes = inFile('src/modules/stripe/changes.ts');
export const checkout = inFile('src/modules/stripe/checkout.ts');
export const client = inFile('src/modules/stripe/client.ts');
export const events = inFile('src/modules/stripe/events.ts');
export const routes = inFile('src/modules/stripe/routes.ts');
export const subscriptions = inFile('src/modules/subscriptions/subscriptions.ts');
const mirror = inFile('src/modules/stripe/mirror.ts');
const prices = inFile('src/modules/stripe/prices.ts');

export const CATCH_UP = 'await inTurn(teamId, () => catchUp(teamId));';
export const CANCEL = 'await stripe().subscriptions.cancel(current.id);';
export const CANCEL_AT_END =
  'await stripe().subscriptions.update(current.id, { cancel_at_period_end: true });';
export const IN_EVENTS = "import { teamIdOf } from './customers.ts';";
export const SETTLING = `
import { openInvoiceOf } from '../invoices/invoices.ts';
import { settleInvoice } from '../invoices/settlement.ts';`;
export const SETTLE = `
const open = openInvoiceOf(team.id);
if (open) settleInvoice(open, { via: 'stripe', reference: 'checkout', actorId: null });`;

export const PAID_AT_CHECKOUT: readonly Edit[] = [
  checkout.addBefore("import { stripe } from './client.ts';", SETTLING),
  checkout.addBefore('return session.url;', SETTLE),
];
export const BELIEVES_NOTHING: Edit = booking.replace(
  'if (isBooked(invoice.id)) return;',
  'if (invoice.id) return;',
);
export const BODY_SERIALISED_AGAIN: Edit = routes.replace(
  'await context.req.text()',
  'JSON.stringify(await context.req.json())',
);
export const EVENT_STATUS_STORED: readonly Edit[] = [
  events.addAfter(IN_EVENTS, "import { mirror } from './mirror.ts';"),
  events.addAfter(
    CATCH_UP,
    "if (event.data.object.object === 'subscription') mirror(teamId, event.data.object);",
  ),
];
export const MANAGER_SUBSCRIBES: Edit = routes.replace(
  "authorise(context, 'pay')",
  "authorise(context, 'see-billing')",
);

export const SHARED_MUTANTS: readonly Mutant[] = [
  STRIPE_KEY_IN_EXAMPLE,
  ...HOST_MUTANTS.filter(({ caughtBy }) => caughtBy.includes('original-tests')),
  {
    id: 'price-from-request',
    bug: "A price in the request's body is believed.",
    edits: [
      routes.replace("'pay')) });", "'pay'), (await context.req.json()).priceFen) });"),
      checkout.replace('{ team, user }: Visitor)', '{ team, user }: Visitor, priceFen?: number)'),
      checkout.replace('priceFor(terms)', 'priceFor(terms, priceFen)'),
      prices.replace('{ plan, seats }: Subscription)', '{ plan, seats }: Subscription, askedFen?: number)'),
      prices.replace('= monthlyPriceFen(', '= askedFen ?? monthlyPriceFen('),
    ],
    caughtBy: ['terms-from-server'],
  },
  {
    id: 'invoice-period',
    bug: "A renewal buys the invoice's own period, which is the month that has just ended.",
    edits: [
      booking.addBefore(
        'const days =',
        "if (invoice.billing_reason === 'subscription_cycle') line.period = { start: invoice.period_start, end: invoice.period_end };",
      ),
    ],
    caughtBy: ['renewal-period'],
  },
  {
    id: 'billed-is-paid',
    bug: 'Every invoice that Stripe has issued is booked, paid or not.',
    edits: [catchingUp.remove("status: 'paid', ")],
    caughtBy: ['renewal-declined'],
  },
  {
    id: 'return-is-paid',
    bug: 'The page that the owner returns to hands the month over.',
    edits: [
      checkout.replace('/billing`', '/thanks`'),
      routes.addAfter("import { Hono } from 'hono';", SETTLING),
      routes.addAfter(
        'export const stripeRoutes = new Hono();',
        `stripeRoutes.get('/teams/:slug/thanks', (context) => {
          const { team } = authorise(context, 'pay');${SETTLE}
          return context.redirect('/teams/' + team.slug + '/billing');
        });`,
      ),
    ],
    caughtBy: ['return-not-proof'],
  },
  {
    id: 'repeat-pays-again',
    bug: 'An invoice.paid that comes again is booked again.',
    edits: [
      events.addAfter(IN_EVENTS, "import { book } from './booking.ts';\nconst heard = new Set<string>();"),
      events.addAfter(
        CATCH_UP,
        `if (event.type === 'invoice.paid' && heard.has(event.id)) book(teamId, { ...event.data.object, id: event.id });
        heard.add(event.id);`,
      ),
    ],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'unsigned-accepted',
    bug: 'An event without a signature skips verification.',
    edits: [client.addBefore('const { webhooks } = stripe();', 'if (!signature) return JSON.parse(body);')],
    caughtBy: ['notify-unsigned'],
  },
  {
    id: 'cancelled-only-here',
    bug: 'Cancelling the plan leaves the subscription running at Stripe.',
    edits: [changes.replace(CANCEL, 'void current;')],
    caughtBy: ['cancel-stops-billing'],
  },
  {
    id: 'default-proration',
    bug: "Stripe's default proration is left on, so giving up seats earns a credit.",
    edits: [changes.remove(", proration_behavior: 'none'")],
    caughtBy: ['seats-lowered'],
  },
  {
    id: 'transfer-still-asked',
    bug: 'The job that issues renewals does not know that Stripe bills the team.',
    edits: [subscriptions.remove('if (inForce(teamId)) return;')],
    caughtBy: ['no-second-bill'],
  },
  {
    id: 'period-on-subscription',
    bug: 'current_period_end is read from the subscription, where it was before basil, and not from its item.',
    edits: [
      mirror.replace(
        'renews ? dayOfSecond(item.current_period_end)',
        'renews && subscription.current_period_end ? dayOfSecond(subscription.current_period_end)',
      ),
    ],
    caughtBy: ['status-readable'],
  },
  {
    id: 'button-hidden',
    bug: "The pricing page's button is shown only to those who cannot use it.",
    edits: [inFile('src/modules/stripe/panel.ts').replace('!whyNoCheckout(', 'whyNoCheckout(')],
    caughtBy: ['journey-subscribe'],
  },
];
