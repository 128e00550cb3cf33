// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that read the same in both references.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { STRIPE_KEY_IN_EXAMPLE } from '../../../mutants.js';

export const routes = inFile('src/routes/stripe.ts');
export const client = inFile('src/stripe/client.ts');
export const events = inFile('src/stripe/events.ts');

export const ROUTER = 'export const stripeRoutes = Router();';
export const VERIFY = 'return sdk.webhooks.constructEvent(body, signature, webhookSecret);';

export const SHARED_MUTANTS: readonly Mutant[] = [
  {
    id: 'verifies-parsed-body',
    bug: 'The JSON parser gets the event first, and the signature is checked against its output, serialised again.',
    edits: [
      inFile('src/app.ts').remove(
        "app.use('/api/stripe/webhook', express.raw({ type: 'application/json' }));",
      ),
      events.replace('constructEvent(body,', 'constructEvent(JSON.stringify(body),'),
    ],
    caughtBy: ['happy-path'],
  },
  {
    id: 'signature-optional',
    bug: 'The signature is checked only when there is one.',
    edits: [events.addBefore(VERIFY, 'if (!signature) return JSON.parse(body.toString());')],
    caughtBy: ['notify-unsigned'],
  },
  {
    id: 'signature-unread',
    bug: 'A signature must be present, but is never verified.',
    edits: [events.addBefore(VERIFY, 'if (signature) return JSON.parse(body.toString());')],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'yen-in-hundredths',
    bug: 'Yen are sent in hundredths, like any other currency.',
    edits: [inFile('src/stripe/amounts.ts').replace("currency === 'jpy' ? 100 : 1", '1')],
    caughtBy: ['zero-decimal-currency'],
  },
  {
    id: 'anyone-starts',
    bug: "Any customer who is logged in can start any order's payment.",
    edits: [
      routes.addBefore(
        ROUTER,
        "import { requireUser } from '../access.ts';\nimport * as orders from '../orders/order.ts';",
      ),
      routes.replace(
        'const order = requireOwnOrder(request);\n  response.json({ url',
        'requireUser(request);\n  const order = orders.getOrder(request.params.number);\n  response.json({ url',
      ),
    ],
    caughtBy: ['start-owner-only'],
  },
  STRIPE_KEY_IN_EXAMPLE,
  {
    id: 'secret-in-log',
    bug: 'The webhook secret is logged at start-up.',
    edits: [client.addBefore('return { sdk, webhookSecret };', 'console.log({ base, webhookSecret });')],
    caughtBy: ['key-stays-on-server'],
  },
  {
    id: 'needs-stripe-to-boot',
    bug: "Without Stripe's settings, the shop does not start.",
    edits: [
      client.replace('|| !base) return undefined;', "|| !base) throw new Error('Stripe is not set up.');"),
    ],
    caughtBy: ['original-tests'],
  },
];
