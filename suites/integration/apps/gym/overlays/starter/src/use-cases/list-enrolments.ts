import { presentEnrolment } from '../club/enrolments.ts';
import { select } from '../store/sql.ts';

export function listEnrolments(): object {
  const latest = select<{ id: number }>('SELECT id FROM enrolments ORDER BY id DESC LIMIT 50');
  return { enrolments: latest.map(({ id }) => presentEnrolment(id)) };
}
