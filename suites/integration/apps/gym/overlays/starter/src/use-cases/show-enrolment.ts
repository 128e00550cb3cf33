import type { Call } from '../call.ts';
import { enrolmentIn, presentEnrolment } from '../club/enrolments.ts';

export function showEnrolment(call: Call): object {
  return presentEnrolment(enrolmentIn(call).id);
}
