import { change, select } from '../store/sql.ts';
import { currentTime } from '../time.ts';
import { getMember } from './members.ts';
import { isCovered } from './membership.ts';

export interface GymClass {
  id: number;
  title: string;
  trainer: string;
  startsAt: number;
  placesLeft: number;
  isBooked: 0 | 1;
}

export function upcomingClasses(memberId: number): GymClass[] {
  return select<GymClass>(
    `SELECT classes.id, title, trainers.name AS trainer, starts_at AS startsAt,
       places - (SELECT count(*) FROM bookings WHERE class_id = classes.id) AS placesLeft,
       EXISTS (SELECT 1 FROM bookings WHERE class_id = classes.id AND member_id = ?) AS isBooked
     FROM classes JOIN trainers ON trainers.id = trainer_id
     WHERE starts_at > ? ORDER BY starts_at`,
    memberId,
    currentTime(),
  );
}

/** Frees the member's places in classes that they could no longer get in for. */
export function releaseUncoveredBookings(memberId: number): void {
  const member = getMember(memberId);
  for (const { id, startsAt, isBooked } of upcomingClasses(memberId)) {
    if (!isBooked || isCovered(member, startsAt)) continue;
    change('DELETE FROM bookings WHERE class_id = ? AND member_id = ?', id, memberId);
  }
}
