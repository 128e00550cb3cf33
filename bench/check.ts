import { makeScratchFolder, removeFolder } from '../src/support/scratch.js';
import { copyExample, EXAMPLES, type Example, fixesOf } from '../tests/support/check-examples.js';
import { paygym } from '../tests/support/cli.js';
import { type Figure, timed } from './measure.js';

const RUNS = 3;
const TARGET_MS = 15_000;

/** The whole command, from its start to its exit. */
async function timeCheck(example: Example, isFixed: boolean): Promise<number[]> {
  const root = await makeScratchFolder('bench');
  try {
    const folder = await copyExample(example, root, isFixed ? await fixesOf(example) : []);
    const durationsMs: number[] = [];
    for (let seed = 0; seed < RUNS; seed++) {
      const run = await paygym(['check', folder, '--seed', String(seed)], { cwd: root });
      if (run.exitCode !== (isFixed ? 0 : 1)) {
        throw new Error(`The check of ${example} exited with ${run.exitCode}.\n${run.stdout}\n${run.stderr}`);
      }
      durationsMs.push(run.durationMs);
    }
    return durationsMs;
  } finally {
    await removeFolder(root);
  }
}

export async function benchCheck(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const example of EXAMPLES) {
    for (const isFixed of [false, true]) {
      const name = `${example}, ${isFixed ? 'fixed' : 'with its bugs'}`;
      figures.push(timed(name, await timeCheck(example, isFixed), TARGET_MS));
    }
  }
  return figures;
}
