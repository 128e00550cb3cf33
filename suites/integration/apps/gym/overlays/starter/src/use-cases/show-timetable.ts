import type { Call } from '../call.ts';
import { upcomingClasses } from '../club/bookings.ts';

export function showTimetable({ caller }: Call): object {
  return { classes: upcomingClasses(caller.id) };
}
