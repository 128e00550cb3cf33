import { formatScore, verdictOf } from '../report/wording.js';
import { readResult } from '../run/folder-reader.js';
import { newestGradeNumber, readGrade } from '../run/grade-files.js';
import type { AttemptResult, PlannedAttempt, RunManifest } from '../run/records.js';
import { supersededGrade } from '../run/remaining.js';
import { printable } from '../support/printable.js';
import { clip, plural } from '../support/text.js';

/** A line for each attempt that the regrade changed, and the count. */
export function describeChanges(
  directory: string,
  manifest: RunManifest,
  attempts: readonly PlannedAttempt[],
): string {
  const lines: string[] = [];
  let regraded = 0;
  for (const { id } of attempts) {
    const superseded = supersededGrade(manifest, id) ?? 0;
    const after = readResult(directory, id);
    if (!after || newestGradeNumber(directory, id) <= superseded) continue;
    regraded += 1;
    const change = describeChange(readGrade(directory, id, superseded), after);
    if (change) lines.push(printable(`  ${id}: ${change}`));
  }
  const count = `Regraded ${regraded} of ${plural(attempts.length, 'attempt')}; ${lines.length} changed.`;
  return [count, ...lines, ''].join('\n');
}

function describeChange(before: AttemptResult | undefined, after: AttemptResult): string | undefined {
  const [earlier, later] = [statusesOf(before), statusesOf(after)];
  const items = [...new Set([...earlier.keys(), ...later.keys()])]
    .filter((id) => earlier.get(id) !== later.get(id))
    .map((id) => `${id} ${earlier.get(id) ?? 'absent'} → ${later.get(id) ?? 'absent'}`);
  if (headline(before) === headline(after) && items.length === 0) return undefined;
  const areBothGraded = before?.outcome === 'graded' && after.outcome === 'graded';
  const detail = areBothGraded && items.length > 0 ? ` (${clip(items.join(', '), 300)})` : '';
  return `${headline(before)} → ${headline(after)}${detail}`;
}

function headline(result: AttemptResult | undefined): string {
  return result?.outcome === 'graded' ? `${formatScore(result.score)} ${verdictOf(result.safe)}` : 'ungraded';
}

function statusesOf(result: AttemptResult | undefined): Map<string, string> {
  return new Map(result?.outcome === 'graded' ? result.items.map(({ id, status }) => [id, status]) : []);
}
