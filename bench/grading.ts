import { Grader, type Layer, loadTask, loadTasks } from 'paygym';
import { type Figure, median, seconds, timed } from './measure.js';
import { benchReferences } from './references.js';

const RUNS = 5;
const ADVANCED_RUNS = 3;
const WITHOUT_E2E: Layer[] = ['static', 'unit', 'integration'];
const WITHOUT_E2E_TARGET_MS = 3500;
const EVERY_LAYER_TARGET_MS = 5000;
const MEMORY_TARGET_MB = 300;

/** Times gradings of a task's reference, each on a seed of its own. A wrong verdict voids the figure. */
export async function timeReference(
  grader: Grader,
  taskId: string,
  layers?: Layer[],
  runs = RUNS,
): Promise<number[]> {
  const task = await loadTask(taskId);
  const durationsMs = [];
  for (let seed = 0; seed < runs; seed++) {
    const grade = await grader.grade(task, await task.reference(seed), { seed, layers });
    if (grade.outcome !== 'graded' || grade.score !== 1)
      throw new Error(`${taskId} did not score 100% on seed ${seed}.`);
    durationsMs.push(grade.durationMs);
  }
  return durationsMs;
}

export async function benchGrading(): Promise<Figure[]> {
  const grader = new Grader();
  try {
    const cold = await timeReference(grader, 'alipay/page-pay/advanced', undefined, 1);
    const basic = await timeReference(grader, 'alipay/page-pay/basic');
    const peakMb = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
    return [
      { name: 'page-pay advanced, as the first grading of a process', value: seconds(cold) },
      { name: 'page-pay basic', value: seconds(basic) },
      {
        name: 'peak memory of the runner process so far',
        value: `${peakMb} MB`,
        target: `${MEMORY_TARGET_MB} MB`,
        isMet: peakMb <= MEMORY_TARGET_MB,
      },
      ...(await benchAdvanced(grader)),
      ...(await benchReferences(grader)),
    ];
  } finally {
    await grader.close();
  }
}

async function benchAdvanced(grader: Grader): Promise<Figure[]> {
  const figures: Figure[] = [];
  const withoutE2e: number[] = [];
  const everyLayer: number[] = [];
  for (const { id } of await loadTasks(['alipay/*/advanced', 'stripe/*/advanced'])) {
    const without = await timeReference(grader, id, WITHOUT_E2E, ADVANCED_RUNS);
    const every = await timeReference(grader, id, undefined, ADVANCED_RUNS);
    figures.push({ name: id, value: `${seconds(without)}, with e2e ${seconds(every)}` });
    withoutE2e.push(median(without));
    everyLayer.push(median(every));
  }
  return [
    ...figures,
    timed('the median advanced task, without e2e', withoutE2e, WITHOUT_E2E_TARGET_MS),
    timed('the median advanced task, every layer', everyLayer, EVERY_LAYER_TARGET_MS),
  ];
}
