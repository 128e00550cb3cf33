import { z } from 'zod';
import type { Call } from '../call.ts';
import { enrolmentIn, presentEnrolment, requirePayable } from '../club/enrolments.ts';
import { getPlan, quote, termsSchema } from '../club/plans.ts';
import { change } from '../store/sql.ts';

export function amendEnrolment(call: Call): object {
  const { terms } = z.object({ terms: termsSchema }).parse(call.params);
  const enrolment = requirePayable(enrolmentIn(call));
  const { days, feeYuan } = quote(getPlan(enrolment.plan_id), terms, enrolment.joining_yuan);
  change(
    'UPDATE enrolments SET terms = ?, days = ?, fee_yuan = ? WHERE id = ?',
    terms,
    days,
    feeYuan,
    enrolment.id,
  );
  return presentEnrolment(enrolment.id);
}
