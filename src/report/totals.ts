// The figures beside a suite's score, as columns that the terminal and Markdown share.

import { formatCost, formatDuration, formatSafeRate } from './figures.js';
import type { SuiteRow } from './summary.js';
import { formatScore, formatTokens, NO_VALUE } from './wording.js';

export interface TotalColumn {
  title: string;
  text(row: SuiteRow): string;
}

/** Only the columns in which some row has something to say. */
export function totalColumns(rows: readonly SuiteRow[]): TotalColumn[] {
  const columns: TotalColumn[] = [
    { title: 'Safe rate', text: (row) => (row.planned > 1 ? formatSafeRate(row.safeRate) : NO_VALUE) },
    ...passColumns(rows),
    { title: 'Tokens', text: ({ tokens }) => formatTokens(tokens) },
    { title: 'Cost', text: ({ cost }) => formatCost(cost) },
    { title: 'Judge', text: ({ judgeCost }) => formatCost(judgeCost) },
    {
      title: 'Time',
      text: ({ solver, time }) => (solver.baseline ? NO_VALUE : formatDuration(time.totalMs)),
    },
  ];
  return columns.filter(({ text }) => rows.some((row) => text(row) !== NO_VALUE));
}

/** For the largest k that any row has. A row with fewer trials has no such figure. */
function passColumns(rows: readonly SuiteRow[]): TotalColumn[] {
  const k = Math.max(0, ...rows.flatMap(({ passAtK }) => passAtK.map((entry) => entry.k)));
  const figure = (which: 'any' | 'all') => (row: SuiteRow) =>
    formatScore(row.passAtK.find((entry) => entry.k === k)?.[which] ?? null);
  const any = { title: `pass@${k}`, text: figure('any') };
  if (k > 1) return [any, { title: `pass^${k}`, text: figure('all') }];
  return rows.some(({ graded }) => graded > 1) ? [any] : [];
}
