import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { renderReport } from '../report/html.js';
import { summarise } from '../report/summary.js';
import type { RunRecord } from '../run/records.js';

/** Rebuilds a run folder's own summary.json and report.html, and returns the report's path. */
export async function publishInFolder(run: RunRecord): Promise<string> {
  const reportPath = join(run.directory, 'report.html');
  await writeFileAtomic(
    join(run.directory, 'summary.json'),
    `${JSON.stringify(summarise([run]), null, 2)}\n`,
  );
  await writeFileAtomic(reportPath, renderReport([run]));
  return reportPath;
}
