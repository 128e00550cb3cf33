import { realpath } from 'node:fs/promises';
import { Command } from 'commander';
import { PageReader } from '../../report/html/page-reader.js';
import { type Summary, summarise } from '../../report/summary.js';
import { renderSummary } from '../../report/terminal.js';
import { readOutline } from '../../run/folder-reader.js';
import type { ReadRun } from '../../run/outline.js';
import { timestampForName } from '../../support/paths.js';
import { announce, print, printJson, useColor } from '../output.js';
import { publishInFolder } from '../publish.js';
import {
  defaultFormat,
  FORMAT_NAMES,
  type FormatName,
  filesFor,
  filesNamed,
  parseFormats,
  writeNewFiles,
} from '../report-files.js';

interface Options {
  out?: string;
  format?: FormatName[];
  json?: boolean;
}

export const command: Command = new Command('report')
  .argument('<runs...>', 'folders that `paygym run` wrote')
  .option(
    '--out <file>',
    'a new file, whose extension sets the format (default: report.html in the run folder)',
  )
  .option('--format <list>', `what to write, separated by commas: ${FORMAT_NAMES.join(', ')}`, parseFormats)
  .option('--json', 'print the summary as JSON')
  .action(async (directories: string[], options: Options) => {
    const formats = options.format ?? [defaultFormat(options.out)];
    const pageReader = formats.includes('html') ? new PageReader() : undefined;
    try {
      await report(await readDistinctRuns(directories, pageReader), formats, options);
    } finally {
      pageReader?.close();
    }
  });

async function report(
  runs: readonly ReadRun[],
  formats: readonly FormatName[],
  { out, json }: Options,
): Promise<void> {
  const summary = summarise(runs);
  const paths = await writeReports(runs, summary, formats, out);
  if (json) printJson(summary);
  else print(renderSummary(summary, { color: useColor() }));
  for (const path of paths) (json ? announce : print)(`Report: ${path}`);
}

/** A run that is named twice must not count twice. */
async function readDistinctRuns(directories: readonly string[], pageReader?: PageReader): Promise<ReadRun[]> {
  const runs = new Map<string, ReadRun>();
  for (const directory of directories) {
    const run = pageReader ? pageReader.read(directory) : readOutline(directory);
    runs.set(await realpath(directory), run);
  }
  return [...runs.values()];
}

async function writeReports(
  runs: readonly ReadRun[],
  summary: Summary,
  formats: readonly FormatName[],
  out: string | undefined,
): Promise<string[]> {
  // A run folder's own page is paygym's to replace. Every other file is a new one.
  const home = runs.length === 1 && out === undefined ? runs[0] : undefined;
  const elsewhere = formats.filter((name) => !home || name !== 'html');
  const files =
    out === undefined ? filesNamed(`report-${timestampForName()}`, elsewhere) : filesFor(out, formats);
  await writeNewFiles(files, runs, summary);
  const paths = files.map(({ path }) => path);
  return home && formats.includes('html') ? [await publishInFolder(home, summary), ...paths] : paths;
}
