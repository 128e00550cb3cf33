import { type Call, Refusal } from '../call.ts';
import { enrolmentIn, presentEnrolment } from '../club/enrolments.ts';
import { change } from '../store/sql.ts';

export function withdrawEnrolment(call: Call): object {
  const { id, status } = enrolmentIn(call);
  if (status !== 'due') throw new Refusal(409, `This enrolment is already ${status}.`);
  change("UPDATE enrolments SET status = 'withdrawn' WHERE id = ?", id);
  return presentEnrolment(id);
}
