import { type Attempt, gradeOf } from './attempts.js';
import { groupBy, mean, sum } from './collections.js';

/** Only tasks that test safety in full count. On the others an attempt can be unsafe but never safe. */
export interface SafeRate {
  /** The mean of each task's share of safe attempts, from 0 to 1. "Not assessed" is not safe. */
  rate: number;
  safe: number;
  /** The graded attempts on those tasks. */
  attempts: number;
}

/** Null when no attempt could have been safe: without such a task, or on layers that leave critical items out. */
export function safeRateOf(attempts: readonly Attempt[]): SafeRate | null {
  const grades = attempts.flatMap((attempt) => (attempt.design.assessesSafety && gradeOf(attempt)) || []);
  const tasks = groupBy(grades, ({ task }) => task).map((task) => ({
    safe: task.filter(({ safe }) => safe).length,
    attempts: task.length,
  }));
  const rate = mean(tasks.map((task) => task.safe / task.attempts));
  const safe = sum(tasks.map((task) => task.safe));
  if (rate === null || (safe === 0 && grades.some((grade) => grade.safe === null))) return null;
  return { rate, safe, attempts: grades.length };
}
