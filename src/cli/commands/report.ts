import { realpath, writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { renderReport } from '../../report/html.js';
import { summarise } from '../../report/summary.js';
import { renderSummary } from '../../report/terminal.js';
import { readRun } from '../../run/folder-reader.js';
import type { RunRecord } from '../../run/records.js';
import { codeOf, UsageError } from '../../support/errors.js';
import { timestampForName } from '../../support/paths.js';
import { announce, print, printJson, useColor } from '../output.js';
import { publishInFolder } from '../publish.js';

export const command: Command = new Command('report')
  .description('print the results of runs, and write them as one HTML page')
  .argument('<runs...>', 'folders that `paygym run` wrote')
  .option('--out <file>', 'a new file for the page (default: report.html in the run folder)')
  .option('--json', 'print the summary as JSON')
  .action(async (directories: string[], options: { out?: string; json?: boolean }) => {
    const runs = await readDistinctRuns(directories);
    const path = await writeReport(runs, options.out);
    if (options.json) printJson(summarise(runs));
    else print(renderSummary(summarise(runs), { color: useColor() }));
    (options.json ? announce : print)(`Report: ${path}`);
  });

/** A run that is named twice must not count twice. */
async function readDistinctRuns(directories: readonly string[]): Promise<RunRecord[]> {
  const runs = new Map<string, RunRecord>();
  for (const directory of directories) {
    const run = await readRun(directory);
    runs.set(await realpath(directory), run);
  }
  return [...runs.values()];
}

async function writeReport(runs: readonly RunRecord[], out: string | undefined): Promise<string> {
  if (runs[0] && runs.length === 1 && out === undefined) return publishInFolder(runs[0]);
  const path = out ?? `report-${timestampForName()}.html`;
  try {
    await writeFile(path, renderReport(runs), { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) === 'EEXIST')
      throw new UsageError(`${path} already exists. Give --out a new file name.`);
    if (codeOf(error) === 'ENOENT')
      throw new UsageError(`The folder for ${path} does not exist. Create it first.`);
    throw error;
  }
  return path;
}
