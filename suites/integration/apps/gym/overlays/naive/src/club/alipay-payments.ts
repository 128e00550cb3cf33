import { change, insert } from '../store/sql.ts';
import { currentTime, DAY } from '../time.ts';
import type { Enrolment } from './enrolments.ts';

export function markPaid({ id, member_id: memberId, days }: Enrolment): void {
  const now = currentTime();
  change(
    "UPDATE enrolments SET status = 'enrolled', paid_yuan = fee_yuan, paid_by = 'alipay' WHERE id = ?",
    id,
  );
  insert('grants', { member_id: memberId, enrolment_id: id, reason: 'plan', days, granted_at: now });
  change(
    'UPDATE members SET expires_at = max(coalesce(expires_at, 0), ?) + ? WHERE id = ?',
    now,
    days * DAY,
    memberId,
  );
}
