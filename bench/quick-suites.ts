import { Grader, loadTasks } from 'paygym';
import { timeReference } from './grading.js';
import { type Figure, median, seconds } from './measure.js';

/** For a suite whose tasks share one target. */
export async function benchSuite(suite: string, targetMs: number): Promise<Figure[]> {
  const grader = new Grader();
  const figures: Figure[] = [];
  for (const { id } of await loadTasks([suite])) {
    const durationsMs = await timeReference(grader, id);
    const isMet = median(durationsMs) <= targetMs;
    figures.push({
      name: `${id} reference`,
      value: seconds(durationsMs),
      target: `${targetMs / 1000} s`,
      isMet,
    });
  }
  await grader.close();
  return figures;
}
