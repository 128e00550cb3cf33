// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { billing } from './billing.ts';
import { onCall } from './on-call.ts';
import { people } from './people.ts';
import { stripe } from './stripe.ts';

/** Applied in order, each once. */
export const migrations: readonly string[] = [people, onCall, billing, stripe];
