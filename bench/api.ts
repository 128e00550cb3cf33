import { Grader, loadTasks } from 'paygym';
import { timeReference } from './grading.js';
import { type Figure, median, seconds } from './measure.js';

const TARGET_MS = 1500;

export async function benchApi(): Promise<Figure[]> {
  const grader = new Grader();
  const figures: Figure[] = [];
  for (const { id } of await loadTasks(['api'])) {
    const durationsMs = await timeReference(grader, id);
    const isMet = median(durationsMs) <= TARGET_MS;
    figures.push({
      name: `${id} reference`,
      value: seconds(durationsMs),
      target: `${TARGET_MS / 1000} s`,
      isMet,
    });
  }
  await grader.close();
  return figures;
}
