import { atomically, change, insert } from '../store/sql.ts';
import { currentTime, DAY } from '../time.ts';
import { getMember, type Member } from './members.ts';
import { forgetAtTurnstile } from './turnstile.ts';

export interface Grant {
  id: number;
  member_id: number;
  enrolment_id: number | null;
  reason: 'plan' | 'referral' | 'freeze' | 'goodwill';
  days: number;
  revoked_at: number | null;
}

interface NewGrant extends Pick<Grant, 'reason' | 'days'> {
  memberId: number;
  enrolmentId?: number;
}

export function isCovered(member: Member, time: number): boolean {
  return time < (member.expires_at ?? 0) && time >= (member.frozen_until ?? 0);
}

/** The days go on the end of a running membership, and otherwise start now. Returns the grant's id. */
export function grantDays({ memberId, enrolmentId, reason, days }: NewGrant): number {
  return atomically(() => {
    const now = currentTime();
    const start = Math.max(now, getMember(memberId).expires_at ?? 0);
    change('UPDATE members SET expires_at = ? WHERE id = ?', start + days * DAY, memberId);
    forgetAtTurnstile(memberId);
    return insert('grants', {
      member_id: memberId,
      enrolment_id: enrolmentId ?? null,
      reason,
      days,
      granted_at: now,
    });
  });
}
