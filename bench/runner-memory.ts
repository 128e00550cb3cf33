// Whether memory grows with the size of a run.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, readOutline } from '../src/run/folder-reader.js';
import { makeScratchFolder, removeFolder } from '../src/support/scratch.js';
import { peakMegabytes, runCli } from './cli.js';
import type { Figure } from './measure.js';
import { writeRealRun, writeStudy } from './study.js';

/** One has new pages for each seed, and the other a sandbox and a simulator for each grading. */
const TASKS = ['checkout/generated', 'api/stripe-typescript'];
/** One passes every item, and the other misses every item, with evidence. */
const AGENTS = ['reference', 'noop'];
const FEW = 100;
const MANY = 1000;
const STUDY_TRIALS = 5;
const MOST_GROWTH_PERCENT = 20;

export async function benchRunnerMemory(): Promise<Figure[]> {
  const scratch = await makeScratchFolder('bench');
  try {
    // Installing a stack or generating docs would raise the first peak, and so hide growth.
    await peakOfRun(join(scratch, 'first'), TASKS.length * AGENTS.length);
    const few = await peakOfRun(join(scratch, 'few'), FEW);
    const many = await peakOfRun(join(scratch, 'many'), MANY);
    const growthPercent = (many / few - 1) * 100;
    return [
      { name: `paygym run, ${FEW} attempts`, value: `${few} MB` },
      { name: `paygym run, ${MANY} attempts`, value: `${many} MB` },
      {
        name: 'growth',
        value: `${growthPercent.toFixed(1)}%`,
        target: `${MOST_GROWTH_PERCENT}%`,
        isMet: growthPercent <= MOST_GROWTH_PERCENT,
      },
      ...(await peaksOfReport(scratch)),
    ];
  } finally {
    await removeFolder(scratch);
  }
}

async function peakOfRun(directory: string, attempts: number): Promise<number> {
  const trials = String(attempts / (TASKS.length * AGENTS.length));
  const agents = AGENTS.flatMap((agent) => ['--agent', agent]);
  const { usage } = await runCli(['run', ...TASKS, ...agents, '--trials', trials, '--out', directory]);
  const graded = readOutline(directory).results.filter(({ outcome }) => outcome === 'graded');
  if (graded.length !== attempts || !existsSync(join(directory, 'report.html')))
    throw new Error(`The run graded ${graded.length} of ${attempts} attempts, or wrote no report.`);
  return peakMegabytes(usage);
}

/** Alipay attempts are too slow to run by the thousand, so only the report's part is measured for them. */
async function peaksOfReport(scratch: string): Promise<Figure[]> {
  const [real, study] = [join(scratch, 'real'), join(scratch, 'study')];
  await writeRealRun(real);
  await writeStudy(real, study, STUDY_TRIALS);
  const manifest = readManifest(study);
  const figures: Figure[] = [];
  for (const keepsOneIn of [MANY / FEW, 1]) {
    const attempts = manifest.attempts.filter((_attempt, index) => index % keepsOneIn === 0);
    writeFileSync(join(study, 'run.json'), JSON.stringify({ ...manifest, attempts }));
    const { usage } = await runCli(['report', study]);
    const name = `paygym report, ${attempts.length} attempts of Alipay's size`;
    figures.push({ name, value: `${peakMegabytes(usage)} MB` });
  }
  return figures;
}
