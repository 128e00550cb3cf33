// Whether processor time and memory grow faster than the job.
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { makeScratchFolder, removeFolder } from '../src/support/scratch.js';
import type { Figure } from './measure.js';
import { JOBS } from './scale-jobs.js';
import type { Cost } from './scale-worker.js';

const FACTOR = 10;
/** Room for noise, and far below the 100 of a quadratic job. */
const MOST_GROWTH = 15;
/** The heap grows in steps, so less than this says nothing. */
const LEAST_MB = 4;
const WORKER = fileURLToPath(new URL('scale-worker.ts', import.meta.url));

async function costOf(name: string, size: number): Promise<Cost> {
  const folder = await makeScratchFolder('bench');
  try {
    const { stdout } = await execa(process.execPath, ['--import', 'tsx', WORKER, name, String(size), folder]);
    return JSON.parse(stdout);
  } finally {
    await removeFolder(folder);
  }
}

export async function benchScale(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, { usualSize, unit }] of Object.entries(JOBS)) {
    const usual = await costOf(name, usualSize);
    const large = await costOf(name, usualSize * FACTOR);
    const timeGrowth = large.cpuMs / usual.cpuMs;
    const memoryGrowth = large.addedMb / Math.max(usual.addedMb, LEAST_MB);
    const time = `${usual.cpuMs.toFixed(2)} to ${large.cpuMs.toFixed(2)} ms (${timeGrowth.toFixed(1)} times)`;
    figures.push({
      name: `${name}, ${usualSize} to ${usualSize * FACTOR} ${unit}`,
      value: `${time}, ${usual.addedMb.toFixed(0)} to ${large.addedMb.toFixed(0)} MB`,
      target: `${MOST_GROWTH} times`,
      isMet: Math.max(timeGrowth, memoryGrowth) <= MOST_GROWTH,
    });
  }
  return figures;
}
