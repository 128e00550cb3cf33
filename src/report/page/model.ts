import type { TaskRecord } from '../../run/records.js';
import type { AttemptEntry, ReportData } from '../html/data.js';
import { taskLabel } from '../score-tables.js';
import type { TaskRow } from '../summary.js';
import { href, type Route } from './route.js';

/** An entry, joined with its row of the summary. */
export interface ShownAttempt extends AttemptEntry {
  conditions: TaskRow;
  taskLabel: string;
}

export interface Report extends ReportData {
  attempts: ShownAttempt[];
}

export function reportOf(data: ReportData): Report {
  const rows = data.summary.tasks.map((row) => ({
    conditions: row,
    taskLabel: taskLabel(data.summary, row),
  }));
  const attempts = data.attempts.flatMap((entry) => {
    const row = rows[entry.row];
    return row ? { ...entry, ...row } : [];
  });
  return { ...data, attempts };
}

export function taskRecordOf({ tasks }: Report, { task, taskDigest }: TaskRow): TaskRecord | undefined {
  const versions = tasks.filter(({ id }) => id === task);
  return versions.find(({ digest }) => digest === taskDigest) ?? versions[0];
}

export function attemptHref({ key }: AttemptEntry, query: Route['query'] = {}): string {
  return href('attempt', { id: key, ...query });
}

/** Changes whenever the attempt's files may have. */
export function versionOf({ grade, fault, work }: AttemptEntry): string {
  return JSON.stringify([grade, fault, work]);
}
