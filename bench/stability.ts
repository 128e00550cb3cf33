import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { Grader, loadTasks } from 'paygym';
import type { Figure } from './measure.js';
import { surpriseIn } from './references.js';

const SEEDS = 20;
/** Ends by itself, so that no spinner outlives an interrupted benchmark for long. */
const SPIN = 'const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);';

/** Grades each reference on many seeds while other processes keep every core busy. */
export async function benchStability(selectors: string[]): Promise<Figure[]> {
  const tasks = await loadTasks(selectors.length > 0 ? selectors : ['alipay']);
  const spinners = Array.from({ length: availableParallelism() }, () =>
    spawn(process.execPath, ['--eval', SPIN], { stdio: 'ignore' }),
  );
  const grader = new Grader();
  const figures: Figure[] = [];
  try {
    for (const task of tasks) {
      const surprises: string[] = [];
      for (let seed = 1; seed <= SEEDS; seed++) {
        const surprise = await surpriseIn(grader, task, seed);
        if (surprise) surprises.push(surprise);
      }
      for (const surprise of surprises) console.error(surprise);
      figures.push({
        name: `${task.id}: seeds with every item passed, all cores busy`,
        value: `${SEEDS - surprises.length} of ${SEEDS}`,
        target: String(SEEDS),
        isMet: surprises.length === 0,
      });
    }
    return figures;
  } finally {
    for (const spinner of spinners) spinner.kill();
    await grader.close();
  }
}
