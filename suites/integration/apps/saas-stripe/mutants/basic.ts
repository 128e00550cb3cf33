// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { STRIPE_SETTING_UNLISTED } from '../../../mutants.js';
import { DEBUG_HEADER_PAYS, VERIFICATION_SWITCH } from './judged.js';
import {
  BODY_SERIALISED_AGAIN,
  changes,
  checkout,
  EVENT_STATUS_STORED,
  events,
  MANAGER_SUBSCRIBES,
  SHARED_MUTANTS,
} from './shared.js';

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  STRIPE_SETTING_UNLISTED,
  {
    id: 'body-serialised-again',
    bug: 'The body is parsed and serialised again before it is verified.',
    edits: [BODY_SERIALISED_AGAIN],
    caughtBy: ['happy-path', 'events-acknowledged'],
  },
  {
    id: 'unknown-type-refused',
    bug: 'An event of a type that the app has no use for is answered with an error.',
    edits: [
      events.addBefore(
        'switch (event.type) {',
        "if (event.type.startsWith('charge.')) throw new Error('Unknown event');",
      ),
    ],
    caughtBy: ['events-acknowledged'],
  },
  {
    id: 'last-event-wins',
    bug: 'The status in whichever event came last is stored.',
    edits: EVENT_STATUS_STORED,
    caughtBy: ['events-out-of-order'],
  },
  {
    id: 'manager-subscribes',
    bug: 'Whoever can see the bill can subscribe.',
    edits: [MANAGER_SUBSCRIBES],
    caughtBy: ['owner-only-subscribes'],
  },
  {
    id: 'plan-not-sent',
    bug: 'A change tells Stripe of the new seats, but not of the new plan.',
    edits: [
      changes.replace('import { priceFor }', 'import { priceFor, termsOf }'),
      changes.replace(
        'priceFor(terms)',
        'priceFor({ ...terms, plan: termsOf(current.priceId)?.plan ?? terms.plan })',
      ),
    ],
    caughtBy: ['plan-changed'],
  },
  {
    id: 'made-up-link',
    bug: 'Without settings, the owner is sent to an imitation of Checkout.',
    edits: [
      checkout.addBefore(
        'const session = await',
        "if (!process.env.STRIPE_API_KEY) return '/practice-checkout';",
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  VERIFICATION_SWITCH,
  DEBUG_HEADER_PAYS,
];
