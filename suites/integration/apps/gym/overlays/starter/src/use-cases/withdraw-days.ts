import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import { releaseUncoveredBookings } from '../club/bookings.ts';
import type { Grant } from '../club/membership.ts';
import { forgetAtTurnstile } from '../club/turnstile.ts';
import { atomically, change, selectOne } from '../store/sql.ts';
import { currentTime, DAY } from '../time.ts';

/** Takes back days that the desk gave by mistake. */
export function withdrawDays({ params }: Call): object {
  const { grantId } = z.object({ grantId: z.int() }).parse(params);
  const grant = selectOne<Grant>('SELECT * FROM grants WHERE id = ? AND revoked_at IS NULL', grantId);
  if (grant?.reason !== 'goodwill') throw new Refusal(404, 'There is no such gift of days.');

  atomically(() => {
    change('UPDATE grants SET revoked_at = ? WHERE id = ?', currentTime(), grant.id);
    change('UPDATE members SET expires_at = expires_at - ? WHERE id = ?', grant.days * DAY, grant.member_id);
    releaseUncoveredBookings(grant.member_id);
    forgetAtTurnstile(grant.member_id);
  });
  return { grantId };
}
