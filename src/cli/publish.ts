import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { renderReport } from '../report/html.js';
import { type Summary, summarise } from '../report/summary.js';
import type { ReadRun } from '../run/outline.js';
import { readAttemptFile } from '../run/run-files.js';
import { type Pieces, replaceFile } from '../support/write-pieces.js';

/** The HTML page, with the details that it finds in the runs' folders. */
export function pageOf(runs: readonly ReadRun[], summary: Summary): Pieces {
  return renderReport(runs, { summary, readFile: readAttemptFile });
}

/** Rebuilds a run folder's own summary.json and report.html, and returns the report's path. */
export async function publishInFolder(run: ReadRun, summary: Summary = summarise([run])): Promise<string> {
  const reportPath = join(run.directory, 'report.html');
  await writeFileAtomic(join(run.directory, 'summary.json'), `${JSON.stringify(summary, null, 2)}\n`);
  await replaceFile(reportPath, pageOf([run], summary));
  return reportPath;
}
