import { selectOne } from '../store/sql.ts';
import { getMember } from './members.ts';
import { grantDays } from './membership.ts';

const THANK_YOU_DAYS = 7;

/** A friend earns their referrer one thank-you, with the first plan that they pay for. */
export function thankReferrer(friendId: number, enrolmentId: number): void {
  const referrerId = getMember(friendId).referred_by;
  if (referrerId === null) return;
  const earlier = selectOne(
    `SELECT 1 FROM grants JOIN enrolments ON enrolments.id = enrolment_id
     WHERE enrolments.member_id = ? AND reason = 'referral' AND revoked_at IS NULL`,
    friendId,
  );
  if (!earlier) grantDays({ memberId: referrerId, enrolmentId, reason: 'referral', days: THANK_YOU_DAYS });
}
