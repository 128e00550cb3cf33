import { summarise } from '../report/summary.js';
import { renderSummary } from '../report/terminal.js';
import { describeShortfall } from '../run/budget.js';
import { readOutline } from '../run/folder-reader.js';
import { announce, EXIT, print, useColor } from './output.js';
import { publishInFolder } from './publish.js';

/** Writes the run's report, prints its summary, and sets the exit status. */
export async function showResults(directory: string, signal: AbortSignal): Promise<void> {
  const record = readOutline(directory);
  const summary = summarise([record]);
  const reportPath = await publishInFolder(record, summary);
  print(renderSummary(summary, { color: useColor() }));
  print(`Report: ${reportPath}`);
  signal.throwIfAborted();
  const shortfall = describeShortfall(record);
  if (shortfall) announce(shortfall);
  const hasUngraded = record.results.some(({ outcome }) => outcome === 'ungraded');
  if (shortfall || hasUngraded) process.exitCode = EXIT.negative;
}
