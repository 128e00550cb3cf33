import type { Solver } from '../../src/run/records.js';
import { type AttemptSpec, graded, item, MODEL } from './fixtures.js';

export const SKILLED: Solver = { ...MODEL, skill: 'alipay' };
export const RIVAL: Solver = { ...MODEL, model: 'acme/small' };

/** A list of scores for each task. A trial's seed is its place in the list. */
export function scored(scoresByTask: readonly (readonly number[])[], solver: Solver = MODEL): AttemptSpec[] {
  return scoresByTask.flatMap((scores, task) =>
    scores.map((score, seed) => ({ solver, task: `shop/task${task}`, seed, grade: graded(score) })),
  );
}

/** Five trials of each task, of which the given number pass. */
export function passing(passesByTask: readonly number[], solver: Solver = MODEL): AttemptSpec[] {
  const scores = passesByTask.map((passes) => [0, 1, 2, 3, 4].map((trial) => Number(trial < passes)));
  return scored(scores, solver);
}

/** An attempt whose items pass (1) or fail (0). */
export function answered(seed: number, passes: readonly number[], solver: Solver = MODEL): AttemptSpec {
  const items = passes.map((pass, index) => item({ id: `page${index}`, status: pass ? 'pass' : 'fail' }));
  const score = passes.filter(Boolean).length / passes.length;
  return { solver, task: 'pages/set', seed, grade: graded(score, { items }) };
}
