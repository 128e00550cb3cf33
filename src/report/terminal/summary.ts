import { createPalette, type Palette, type TerminalOptions } from '../../support/palette.js';
import { markedRows, type ScoreTable, scoreTables, taskLabel } from '../score-tables.js';
import type { SuiteRow, Summary } from '../summary.js';
import { totalColumns } from '../totals.js';
import { BASELINE_NOTE, formatBasis, formatLayers, solverLabel } from '../wording.js';
import { accuracyLines } from './accuracy.js';
import { skillEffectLines } from './differences.js';
import { type Column, gridLines } from './grid.js';
import { scoreLines } from './scores.js';
import { hang, joinBlocks, SUMMARY_COLUMNS, wrap } from './wrap.js';

const TOTAL_WIDTH = 7;

/** The scores as tables, followed by skill effects, accuracy, flags and warnings. There is no final newline. */
export function renderSummary(summary: Summary, options: TerminalOptions): string {
  if (summary.tasks.length === 0) return 'No attempts were planned.';
  const palette = createPalette(options);
  const hasBaseline = summary.tasks.some((row) => row.solver.baseline);
  return joinBlocks([
    ...scoreTables(summary).flatMap((table) => [scoreLines(table, palette), totalLines(table, palette)]),
    ...summary.skillEffects.map((effect) => skillEffectLines(effect, palette)),
    ...accuracyBlocks(summary, palette),
    hasBaseline ? wrap(BASELINE_NOTE, SUMMARY_COLUMNS).map(palette.dim) : [],
    flagLines(summary, palette),
    summary.warnings.flatMap(({ message }) => hang('Warning: ', message, palette.yellow, SUMMARY_COLUMNS)),
  ]);
}

function totalLines({ totals }: ScoreTable, palette: Palette): string[] {
  const figures = totalColumns(totals);
  const [only] = totals;
  if (!only || figures.length === 0) return [];
  if (totals.length === 1)
    return wrap(figures.map(({ title, text }) => `${title}: ${text(only)}`).join('   '), SUMMARY_COLUMNS);

  const columns: Column<SuiteRow>[] = figures.map(({ title, text }) => ({
    title,
    width: Math.max(TOTAL_WIDTH, title.length),
    align: 'right',
    cell: (row) => [{ text: text(row) }],
  }));
  columns.unshift({ title: 'In all', align: 'left', cell: (row) => [{ text: solverLabel(row.solver) }] });
  return gridLines(columns, [{ rows: totals }], palette);
}

function accuracyBlocks(summary: Summary, palette: Palette): string[][] {
  return markedRows(summary).map((row) => {
    const basis = `${formatBasis(row)}; layers: ${formatLayers(row.layers, row.judge)}`;
    const heading = `Accuracy of ${solverLabel(row.solver)} on ${taskLabel(summary, row)} (${basis})`;
    return accuracyLines(heading, row.accuracy, palette, SUMMARY_COLUMNS);
  });
}

function flagLines(summary: Summary, palette: Palette): string[] {
  return summary.tasks.flatMap(({ solver, task, flags }) =>
    flags.flatMap((flag) =>
      hang('Flag: ', `${solverLabel(solver)} on ${task}: ${flag}`, palette.yellow, SUMMARY_COLUMNS),
    ),
  );
}
