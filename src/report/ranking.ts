import { ROUNDING } from './statistics/interval.js';
import type { SuiteRow } from './summary.js';

/** Gives a rank to the rows that may be ranked. They must share a suite and layers, and keep their order. */
export function rankRows(rows: readonly SuiteRow[]): SuiteRow[] {
  const scores = rows.flatMap((row) => rankedScore(row) ?? []);
  return rows.map((row) => {
    const score = rankedScore(row);
    if (score === null) return row;
    return { ...row, rank: 1 + scores.filter((other) => other > score + ROUNDING).length };
  });
}

function rankedScore({ solver, fullCoverage, meanScore }: SuiteRow): number | null {
  return fullCoverage && !solver.baseline ? meanScore : null;
}
