import type { Call } from '../call.ts';
import { select, selectOne } from '../store/sql.ts';

export function showCard({ caller }: Call): object {
  const { id } = caller;
  return {
    id,
    name: caller.name,
    expiresAt: caller.expires_at,
    frozenUntil: caller.frozen_until,
    visits: selectOne<{ total: number }>('SELECT count(*) AS total FROM visits WHERE member_id = ?', id)
      ?.total,
    grants: select('SELECT id, reason, days FROM grants WHERE member_id = ? AND revoked_at IS NULL', id),
    enrolments: select('SELECT ref, days, status FROM enrolments WHERE member_id = ? ORDER BY id DESC', id),
  };
}
