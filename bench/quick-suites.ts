import { Grader, loadTasks } from 'paygym';
import { timeReference } from './grading.js';
import { type Figure, timed } from './measure.js';

/** For a suite whose tasks share one target. */
export async function benchSuite(suite: string, targetMs: number): Promise<Figure[]> {
  const grader = new Grader();
  const figures: Figure[] = [];
  for (const { id } of await loadTasks([suite])) {
    figures.push(timed(`${id} reference`, await timeReference(grader, id), targetMs));
  }
  await grader.close();
  return figures;
}
