import { Grader, type Layer, loadTask } from 'paygym';
import { type Figure, median, seconds } from './measure.js';
import { benchReferences } from './references.js';

const RUNS = 5;
const ADVANCED_TARGET_MS = 8000;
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
    const advanced = await timeReference(grader, 'alipay/page-pay/advanced');
    const noBrowser = await timeReference(grader, 'alipay/page-pay/advanced', [
      'static',
      'unit',
      'integration',
    ]);
    const basic = await timeReference(grader, 'alipay/page-pay/basic');
    const peakMb = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
    return [
      {
        name: 'advanced reference, every layer',
        value: seconds(advanced),
        target: `${ADVANCED_TARGET_MS / 1000} s`,
        isMet: median(advanced) <= ADVANCED_TARGET_MS,
      },
      { name: 'the same, as the first grading of a process', value: `${(median(cold) / 1000).toFixed(2)} s` },
      { name: 'the same, without e2e', value: seconds(noBrowser) },
      { name: 'basic reference, every layer', value: seconds(basic) },
      {
        name: 'peak memory of the runner process',
        value: `${peakMb} MB`,
        target: `${MEMORY_TARGET_MB} MB`,
        isMet: peakMb <= MEMORY_TARGET_MB,
      },
      ...(await benchReferences(grader)),
    ];
  } finally {
    await grader.close();
  }
}
