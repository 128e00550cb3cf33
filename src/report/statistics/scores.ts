import type { GradedOutline } from '../../run/outline.js';
import { type Attempt, gradeOf } from '../attempts.js';
import { sum } from '../collections.js';
import { type Estimate, estimate, type Measurement } from './estimate.js';

/** The mean score of the graded attempts, which must be one solver's. */
export function estimateScore(attempts: readonly Attempt[]): Estimate {
  const measurements = attempts.flatMap((attempt) => {
    const grade = gradeOf(attempt);
    return grade ? [measureScore(attempt, grade)] : [];
  });
  const result = estimate(measurements, { min: 0, max: 1 });
  // A fixed solution that always scores the same leaves nothing to bound.
  const isConstant = attempts[0]?.solver.baseline && result.interval?.method === 'no-spread';
  return isConstant ? { ...result, interval: null } : result;
}

export function measureScore(attempt: Attempt, { score, items }: GradedOutline): Measurement {
  if (!attempt.design.itemClusters || items.length === 0) return { attempt, value: score };
  const totalWeight = sum(items.map(({ weight }) => weight));
  const parts = items.map(({ id, weight, status }) => ({
    item: id,
    share: weight / totalWeight,
    value: status === 'pass' ? 1 : 0,
  }));
  return { attempt, value: score, parts };
}
