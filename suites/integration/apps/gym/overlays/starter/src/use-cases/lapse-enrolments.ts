import { TIME_TO_PAY } from '../club/enrolments.ts';
import { change } from '../store/sql.ts';
import { currentTime } from '../time.ts';

export function lapseEnrolments(): void {
  const cutoff = currentTime() - TIME_TO_PAY;
  change("UPDATE enrolments SET status = 'lapsed' WHERE status = 'due' AND placed_at <= ?", cutoff);
}
