import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type Grader, loadTasks, type Task } from 'paygym';
import { type Figure, median, seconds } from './measure.js';

const SEEDS = 5;
const TARGET_MS = 60_000;

/** What kept a task's reference from passing every item on this seed; undefined when nothing did. */
export async function surpriseIn(grader: Grader, task: Task, seed: number): Promise<string | undefined> {
  const grade = await grader.grade(task, await task.reference(seed), { seed });
  const misses =
    grade.outcome === 'graded' ? grade.items.filter(({ status }) => status !== 'pass') : [grade.fault];
  return misses.length > 0 ? `${task.id}, seed ${seed}: ${JSON.stringify(misses)}` : undefined;
}

/** Grades every integration reference, one to a core, as a run does: with keys of its own for each grading. */
export async function benchReferences(grader: Grader): Promise<Figure[]> {
  // The longest first, so that no core is left idle at the end.
  const tasks = (await loadTasks(['alipay', 'stripe'])).toSorted(
    (left, right) => right.items.length - left.items.length,
  );
  const limit = pLimit(availableParallelism());
  const durationsMs: number[] = [];
  let steadySeeds = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const startedAt = performance.now();
    const outcomes = await limit.map(tasks, (task) => surpriseIn(grader, task, seed));
    durationsMs.push(performance.now() - startedAt);
    const surprises = outcomes.filter((outcome) => outcome !== undefined);
    for (const surprise of surprises) console.error(surprise);
    if (surprises.length === 0) steadySeeds += 1;
  }
  return [
    {
      name: `all ${tasks.length} integration references, graded together`,
      value: seconds(durationsMs),
      target: `${TARGET_MS / 1000} s`,
      isMet: median(durationsMs) <= TARGET_MS && steadySeeds === SEEDS,
    },
    {
      name: 'seeds on which all of them passed every item',
      value: `${steadySeeds} of ${SEEDS}`,
      target: String(SEEDS),
      isMet: steadySeeds === SEEDS,
    },
  ];
}
