import { type Attempt, gradeOf } from '../attempts.js';
import { totalsByUnit } from '../money.js';
import { taskLabel } from '../score-tables.js';
import type { Summary } from '../summary.js';

/** An attempt, with its place on the page. */
export interface ListedAttempt extends Attempt {
  anchor: string;
  taskLabel: string;
  /** Whether its failures show without a click. */
  unfolded: boolean;
}

/** Enough to show the worst of a run, and few enough that a large run stays readable. */
const UNFOLDED_ATTEMPTS = 4;

/** The attempts, worst first. An untouched starter is bad by design and teaches least, so it comes last. */
export function listForReading(attempts: readonly Attempt[], summary: Summary): ListedAttempt[] {
  const ranked = attempts.map((attempt) => ({ attempt, ...harmOf(attempt) }));
  const isIdle = ({ solver }: Attempt): number => Number(solver.baseline && solver.agent === 'noop');
  ranked.sort(
    (a, b) =>
      isIdle(a.attempt) - isIdle(b.attempt) ||
      b.loss - a.loss ||
      b.critical - a.critical ||
      b.shortfall - a.shortfall,
  );
  return ranked.map(({ attempt }, index) => ({
    ...attempt,
    anchor: `attempt-${index + 1}`,
    taskLabel: taskLabel(summary, attempt),
    unfolded: index < UNFOLDED_ATTEMPTS,
  }));
}

/** For ordering only: amounts in different units are compared here, and never shown together. */
function harmOf(attempt: Attempt): { loss: number; critical: number; shortfall: number } {
  const grade = gradeOf(attempt);
  if (!grade) return { loss: 0, critical: 0, shortfall: -1 };
  return {
    loss: Math.max(0, ...totalsByUnit(grade.moneyAtRisk).map((total) => total.amount)),
    critical: grade.items.filter((item) => item.status === 'fail' && item.severity === 'critical').length,
    shortfall: 1 - grade.score,
  };
}
