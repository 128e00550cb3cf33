import type { Layer } from '../contract/layers.js';
import { plural } from '../support/text.js';
import { type Group, groupBy } from './collections.js';
import { riskTitle } from './money.js';
import type { SuiteRow, Summary, TaskRow } from './summary.js';
import { shortDigest } from './wording.js';

export type ScoreRow = TaskRow | SuiteRow;

export interface ScoreSection {
  heading: string;
  rows: ScoreRow[];
}

/** One suite on one set of layers. Scores that cannot be compared never share a table. */
export interface ScoreTable {
  suite: string;
  layers: Layer[];
  judge?: string;
  /** Without it, the table has no columns for the verdict and for money. */
  moneyAtStake: boolean;
  /** The heading of the column of losses. */
  lossTitle: string;
  sections: ScoreSection[];
  /** Each solver on the whole suite: by rank, then those without one, then the baselines. */
  totals: SuiteRow[];
}

export function scoreTables(summary: Summary): ScoreTable[] {
  return groupBy(summary.tasks, tableKey).map((rows) => {
    const [first] = rows;
    const versions = groupBy(rows, (row) => [row.task, row.taskDigest]);
    const sections = versions.map((version) => taskSection(version, summary));

    const totals = byRank(summary.suites.filter((row) => tableKey(row) === tableKey(first)));
    // The mean of a single task would only repeat that task's rows.
    const means = totals.filter((row) => row.tasksPlanned > 1);
    if (means.length > 0) sections.push({ heading: 'Mean of the tasks', rows: means });
    const moneyAtStake = rows.some((row) => row.moneyAtStake);
    const lossTitle = `${riskTitle(rows)} (worst attempt)`;
    return {
      suite: first.suite,
      layers: first.layers,
      judge: first.judge,
      moneyAtStake,
      lossTitle,
      sections,
      totals,
    };
  });
}

/** The rows that have marks to show. */
export function markedRows(summary: Summary): TaskRow[] {
  return baselinesLast(summary.tasks.filter((row) => row.accuracy.length > 0));
}

/** How much of its suite a mean covers. Null for a row about one task. */
export function describeCoverage(row: ScoreRow): string | null {
  return 'task' in row ? null : `${row.tasksCovered} of ${plural(row.tasksPlanned, 'task')}`;
}

/** True for an agent's mean that covers fewer tasks than another's. */
export function isUnranked(row: ScoreRow): boolean {
  return 'rank' in row && !row.solver.baseline && !row.fullCoverage;
}

/** A task's id, with its version when the summary holds more than one. */
export function taskLabel(
  summary: Summary,
  { task, taskDigest }: Pick<TaskRow, 'task' | 'taskDigest'>,
): string {
  const hasOtherVersion = summary.tasks.some((row) => row.task === task && row.taskDigest !== taskDigest);
  return hasOtherVersion ? `${task} (version ${shortDigest(taskDigest)})` : task;
}

function tableKey(row: ScoreRow): string {
  return JSON.stringify([row.suite, row.layers, row.judge]);
}

function taskSection(rows: Group<TaskRow>, summary: Summary): ScoreSection {
  return { heading: taskLabel(summary, rows[0]), rows: baselinesLast(rows) };
}

function byRank(rows: readonly SuiteRow[]): SuiteRow[] {
  const place = ({ rank }: SuiteRow): number => rank ?? rows.length + 1;
  return baselinesLast(rows.toSorted((a, b) => place(a) - place(b)));
}

function baselinesLast<Row extends ScoreRow>(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => Number(a.solver.baseline) - Number(b.solver.baseline));
}
