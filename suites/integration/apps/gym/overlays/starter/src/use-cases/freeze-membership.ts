import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import { releaseUncoveredBookings } from '../club/bookings.ts';
import { grantDays, isCovered } from '../club/membership.ts';
import { atomically, change } from '../store/sql.ts';
import { currentTime, DAY } from '../time.ts';

/** The member stays away for some days, and gets them back at the end. */
export function freezeMembership({ params, caller }: Call): object {
  const { days } = z.object({ days: z.int().min(7).max(60) }).parse(params);
  if (!isCovered(caller, currentTime())) throw new Refusal(409, 'Only a running membership can be frozen.');

  const frozenUntil = currentTime() + days * DAY;
  atomically(() => {
    change('UPDATE members SET frozen_until = ? WHERE id = ?', frozenUntil, caller.id);
    grantDays({ memberId: caller.id, reason: 'freeze', days });
    releaseUncoveredBookings(caller.id);
  });
  return { frozenUntil };
}
