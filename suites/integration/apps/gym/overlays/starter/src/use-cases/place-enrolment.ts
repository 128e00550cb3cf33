import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Call } from '../call.ts';
import { presentEnrolment } from '../club/enrolments.ts';
import { getPlan, quote, termsSchema } from '../club/plans.ts';
import { insert } from '../store/sql.ts';
import { currentTime } from '../time.ts';

export function placeEnrolment({ params, caller }: Call): object {
  const { planId, terms } = z.object({ planId: z.int(), terms: termsSchema.default(1) }).parse(params);
  const plan = getPlan(planId);
  const isNewcomer = caller.expires_at === null;
  const joiningYuan = isNewcomer ? plan.joining_yuan : 0;
  const { days, feeYuan } = quote(plan, terms, joiningYuan);
  const id = insert('enrolments', {
    ref: `NB${randomBytes(5).toString('hex').toUpperCase()}`,
    member_id: caller.id,
    plan_id: planId,
    terms,
    days,
    joining_yuan: joiningYuan,
    fee_yuan: feeYuan,
    placed_at: currentTime(),
  });
  return presentEnrolment(id);
}
