import Table from 'cli-table3';
import { formatAmount } from '../money.js';
import {
  describeCoverage,
  markedRows,
  type ScoreRow,
  type ScoreTable,
  scoreTables,
  taskLabel,
} from '../score-tables.js';
import type { Summary } from '../summary.js';
import {
  describeMissing,
  describeVerdicts,
  formatBasis,
  formatLayers,
  formatScore,
  formatTokens,
  NO_VALUE,
  solverLabel,
} from '../wording.js';
import { accuracyLines } from './accuracy.js';
import { createPalette, type Palette, type TerminalOptions, verdictColor } from './palette.js';
import { hang, joinBlocks, TERMINAL_COLUMNS, wrap } from './wrap.js';

/** The most text that a cell holds on one line. With padding and borders, the six make 100 columns. */
const WIDTHS = { solver: 24, score: 6, graded: 14, verdict: 16, money: 15, tokens: 6 } as const;
const HEADING_WIDTH = 70;

interface Column {
  title: string;
  align: 'left' | 'right';
  lines: (row: ScoreRow, palette: Palette) => string[];
  isAboutMoney?: true;
}

const COLUMNS: readonly Column[] = [
  { title: 'Solver', align: 'left', lines: (row) => wrap(solverLabel(row.solver), WIDTHS.solver) },
  { title: 'Score', align: 'right', lines: (row) => wrap(formatScore(row.meanScore), WIDTHS.score) },
  { title: 'Graded', align: 'left', lines: gradedLines },
  { title: 'Verdict', align: 'left', lines: verdictLines, isAboutMoney: true },
  { title: 'Money at risk\n(worst attempt)', align: 'right', lines: moneyLines, isAboutMoney: true },
  { title: 'Tokens', align: 'right', lines: (row) => wrap(formatTokens(row.tokens), WIDTHS.tokens) },
];

/** The scores as tables, followed by accuracy, flags and warnings. There is no final newline. */
export function renderSummary(summary: Summary, options: TerminalOptions): string {
  if (summary.tasks.length === 0) return 'No attempts were planned.';
  const palette = createPalette(options);
  return joinBlocks([
    ...scoreTables(summary).map((table) => tableLines(table, palette)),
    ...accuracyBlocks(summary, palette),
    baselineNote(summary).map(palette.dim),
    flagLines(summary, palette),
    summary.warnings.flatMap((warning) => hang('Warning: ', warning.message, palette.yellow)),
  ]);
}

function tableLines(
  { suite, layers, judge, moneyAtStake, sections }: ScoreTable,
  palette: Palette,
): string[] {
  const columns = COLUMNS.filter((column) => moneyAtStake || !column.isAboutMoney);
  const table = new Table({
    head: columns.map(({ title }) => title.split('\n').map(palette.bold).join('\n')),
    colAligns: columns.map((column) => column.align),
    style: { head: [], border: [], compact: true },
  });
  for (const [index, { heading, rows }] of sections.entries()) {
    const gap = index === 0 ? [] : [''];
    const lines = [...gap, ...wrap(heading, HEADING_WIDTH).map(palette.bold)];
    table.push([{ colSpan: columns.length, content: lines.join('\n') }]);
    table.push(...rows.map((row) => columns.map((column) => column.lines(row, palette).join('\n'))));
  }
  const caption = wrap(`Suite ${suite}, graded on layers: ${formatLayers(layers, judge)}`, TERMINAL_COLUMNS);
  return [...caption, table.toString()];
}

function accuracyBlocks(summary: Summary, palette: Palette): string[][] {
  return markedRows(summary).map((row) => {
    const basis = `${formatBasis(row)}; layers: ${formatLayers(row.layers, row.judge)}`;
    const heading = `Accuracy of ${solverLabel(row.solver)} on ${taskLabel(summary, row)} (${basis})`;
    return accuracyLines(heading, row.accuracy, palette);
  });
}

function gradedLines(row: ScoreRow, palette: Palette): string[] {
  const count = describeCoverage(row) ?? `${row.graded} of ${row.planned}`;
  const missing = describeMissing(row).flatMap((text) => wrap(text, WIDTHS.graded));
  return [...wrap(count, WIDTHS.graded), ...missing.map(palette.yellow)];
}

function verdictLines(row: ScoreRow, palette: Palette): string[] {
  if (row.graded === 0) return [NO_VALUE];
  return describeVerdicts(row).flatMap(({ verdict, text }) =>
    wrap(text, WIDTHS.verdict).map(verdictColor(verdict, palette)),
  );
}

function moneyLines(row: ScoreRow, palette: Palette): string[] {
  if (row.graded === 0) return [NO_VALUE];
  if (row.worstMoneyAtRisk.length === 0) return [palette.dim('none found')];
  return row.worstMoneyAtRisk.flatMap((loss) => wrap(formatAmount(loss), WIDTHS.money)).map(palette.red);
}

function baselineNote(summary: Summary): string[] {
  const hasBaseline = summary.tasks.some((row) => row.solver.baseline);
  return hasBaseline
    ? ["A baseline is a fixed solution that comes with the task. Its score is not a model's."]
    : [];
}

function flagLines(summary: Summary, palette: Palette): string[] {
  return summary.tasks.flatMap(({ solver, task, flags }) =>
    flags.flatMap((flag) => hang('Flag: ', `${solverLabel(solver)} on ${task}: ${flag}`, palette.yellow)),
  );
}
