import { FLEET_AND_PEOPLE } from './01-fleet-and-people.ts';
import { BOOKINGS } from './02-bookings.ts';

/** Append only: a database remembers how many it has had. */
export const MIGRATIONS: readonly string[] = [FLEET_AND_PEOPLE, BOOKINGS];
