// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { atomically, change, select } from '../store/sql.ts';
import { currentTime, DAY } from '../time.ts';
import { releaseUncoveredBookings } from './bookings.ts';
import type { Grant } from './membership.ts';
import { forgetAtTurnstile } from './turnstile.ts';

export function revokeGrant(grant: Grant): void {
  atomically(() => {
    change('UPDATE grants SET revoked_at = ? WHERE id = ?', currentTime(), grant.id);
    change('UPDATE members SET expires_at = expires_at - ? WHERE id = ?', grant.days * DAY, grant.member_id);
    releaseUncoveredBookings(grant.member_id);
    forgetAtTurnstile(grant.member_id);
  });
}

/** The plan's days, and the thank-you that a referrer got for it. */
export function revokeGrantsOf(enrolmentId: number): void {
  const grants = select<Grant>(
    'SELECT * FROM grants WHERE enrolment_id = ? AND revoked_at IS NULL',
    enrolmentId,
  );
  for (const grant of grants) revokeGrant(grant);
}
