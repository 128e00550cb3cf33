import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { CHROMIUM_MISSING, findChromium } from '../src/grade/chromium.js';
import { makeScratchFolder, removeFolder } from '../src/support/scratch.js';
import { peakMegabytes, runCli } from './cli.js';
import { type Figure, median, seconds, timed } from './measure.js';
import { writeRealRun, writeStudy } from './study.js';

const TRIALS = 25;
const RUNS = 3;
const BUILD_TARGET_MS = 10_000;
const OPEN_TARGET_MS = 2000;

export async function benchReport(): Promise<Figure[]> {
  const scratch = await makeScratchFolder('bench');
  try {
    const [real, study] = [join(scratch, 'real'), join(scratch, 'study')];
    await writeRealRun(real);
    const attempts = await writeStudy(real, study, TRIALS);
    return [...(await timeBuilding(study, attempts)), ...(await timeOpening(join(study, 'report.html')))];
  } finally {
    await removeFolder(scratch);
  }
}

async function timeBuilding(study: string, attempts: number): Promise<Figure[]> {
  const durationsMs = [];
  const usages: NodeJS.ResourceUsage[] = [];
  for (let run = 0; run < RUNS; run++) {
    const { durationMs, usage } = await runCli(['report', study]);
    durationsMs.push(durationMs);
    usages.push(usage);
  }
  return [
    timed(`paygym report, ${attempts} attempts`, durationsMs, BUILD_TARGET_MS),
    {
      name: 'its CPU time',
      value: seconds(usages.map((usage) => (usage.userCPUTime + usage.systemCPUTime) / 1000)),
    },
    { name: 'its peak memory', value: `${median(usages.map(peakMegabytes))} MB` },
    { name: 'report.html', value: `${Math.round(statSync(join(study, 'report.html')).size / 1e6)} MB` },
  ];
}

async function timeOpening(path: string): Promise<Figure[]> {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error(CHROMIUM_MISSING);
  const browser = await chromium.launch({ executablePath });
  const openingMs = [];
  const attemptMs = [];
  try {
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage({ offline: true });
      let startedAt = performance.now();
      await page.goto(pathToFileURL(path).href);
      await page.locator('tbody .chart svg').first().waitFor();
      openingMs.push(performance.now() - startedAt);
      startedAt = performance.now();
      await page.locator('.spotlight a').click();
      await page.locator('.happened').first().waitFor();
      attemptMs.push(performance.now() - startedAt);
      await page.close();
    }
  } finally {
    await browser.close();
  }
  return [
    timed('opening it, until all is loaded and drawn', openingMs, OPEN_TARGET_MS),
    { name: "a click, until an attempt's evidence shows", value: seconds(attemptMs) },
  ];
}
