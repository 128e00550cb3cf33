// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { FLEET_AND_PEOPLE } from './01-fleet-and-people.ts';
import { BOOKINGS } from './02-bookings.ts';
import { HOLDS } from './03-holds.ts';
import { HOLD_OPERATIONS } from './04-hold-operations.ts';

/** Append only: a database remembers how many it has had. */
export const MIGRATIONS: readonly string[] = [FLEET_AND_PEOPLE, BOOKINGS, HOLDS, HOLD_OPERATIONS];
