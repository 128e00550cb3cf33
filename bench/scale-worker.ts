// Measures one job at one size, in a process of its own, so that the peak of memory is that job's.
import { JOBS } from './scale-jobs.js';

export interface Cost {
  cpuMs: number;
  /** What the first go adds to the process's peak. */
  addedMb: number;
}

/** Of processor time. The first spell only warms the compiler up. */
const SPELL_MS = 600;

const [name = '', size, folder = ''] = process.argv.slice(2);
const work = await JOBS[name]?.prepare(Number(size), folder);

async function meanCpuMs(): Promise<number> {
  const start = process.cpuUsage();
  for (let goes = 1; ; goes++) {
    await work?.();
    const { user, system } = process.cpuUsage(start);
    const spentMs = (user + system) / 1000;
    if (spentMs >= SPELL_MS) return spentMs / goes;
  }
}

const peakBefore = process.resourceUsage().maxRSS;
await work?.();
const addedMb = (process.resourceUsage().maxRSS - peakBefore) / 1000;
await meanCpuMs();
const cost: Cost = { cpuMs: await meanCpuMs(), addedMb };
// A job's simulator or sandbox ends with the process.
process.stdout.write(JSON.stringify(cost), () => process.exit());
