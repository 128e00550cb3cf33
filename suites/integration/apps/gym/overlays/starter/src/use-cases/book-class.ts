import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import { upcomingClasses } from '../club/bookings.ts';
import { isCovered } from '../club/membership.ts';
import { insert } from '../store/sql.ts';

export function bookClass({ params, caller }: Call): object {
  const { classId } = z.object({ classId: z.int() }).parse(params);
  const gymClass = upcomingClasses(caller.id).find(({ id }) => id === classId);
  if (!gymClass) throw new Refusal(404, 'That class is not on the timetable.');
  if (gymClass.isBooked) return { classId };
  if (!isCovered(caller, gymClass.startsAt))
    throw new Refusal(403, 'Your membership does not cover that day.');
  if (gymClass.placesLeft <= 0) throw new Refusal(409, 'That class is full.');
  insert('bookings', { class_id: classId, member_id: caller.id });
  return { classId };
}
