import type { Call } from '../call.ts';
import { enrolmentIn, presentEnrolment, requirePayable } from '../club/enrolments.ts';
import { grantDays } from '../club/membership.ts';
import { thankReferrer } from '../club/referrals.ts';
import { atomically, change } from '../store/sql.ts';

export function takeCash(call: Call): object {
  const { id, member_id: memberId, days } = requirePayable(enrolmentIn(call));
  atomically(() => {
    change(
      "UPDATE enrolments SET status = 'enrolled', paid_yuan = fee_yuan, paid_by = 'cash' WHERE id = ?",
      id,
    );
    grantDays({ memberId, enrolmentId: id, reason: 'plan', days });
    thankReferrer(memberId, id);
  });
  return presentEnrolment(id);
}
