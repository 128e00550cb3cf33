import { billing } from './billing.ts';
import { onCall } from './on-call.ts';
import { people } from './people.ts';

/** Applied in order, each once. */
export const migrations: readonly string[] = [people, onCall, billing];
