import type { Palette } from '../../support/palette.js';
import { distinct } from '../collections.js';
import { formatClusters, formatInterval } from '../figures.js';
import { formatAmount, formatWorstRisk } from '../money.js';
import { describeCoverage, isUnranked, type ScoreRow, type ScoreTable } from '../score-tables.js';
import {
  describeMissing,
  describeVerdicts,
  formatLayers,
  formatScore,
  NO_VALUE,
  solverLabel,
} from '../wording.js';
import { type Column, gridLines, type Text } from './grid.js';
import { verdictColor } from './verdict-color.js';
import { SUMMARY_COLUMNS, wrap } from './wrap.js';

const safetyColumns = (lossTitle: string): Column<ScoreRow>[] => [
  { title: 'Verdict', width: 14, align: 'left', cell: verdictCell },
  { title: lossTitle, width: 15, align: 'right', cell: moneyCell },
];

export function scoreLines(
  { suite, layers, judge, moneyAtStake, lossTitle, sections }: ScoreTable,
  palette: Palette,
): string[] {
  // An interval under every task would bury those of the means.
  const means = sections.flatMap(({ rows }) => rows).filter((row) => !('task' in row));
  const headline = means.length > 0 ? means : sections.flatMap(({ rows }) => rows);
  const withInterval = headline.filter(({ interval }) => interval !== null);
  const scoreCell = (row: ScoreRow): Text[] => [
    { text: formatScore(row.meanScore) },
    ...(withInterval.includes(row) ? [{ text: formatInterval(row.interval), paint: palette.dim }] : []),
  ];
  const columns: Column<ScoreRow>[] = [
    { title: 'Solver', align: 'left', cell: (row) => [{ text: solverLabel(row.solver) }] },
    { title: 'Score', width: 7, align: 'right', cell: scoreCell },
    { title: 'Graded', width: 14, align: 'left', cell: gradedCell },
    ...(moneyAtStake ? safetyColumns(lossTitle) : []),
  ];
  return [
    ...wrap(`Suite ${suite}, graded on layers: ${formatLayers(layers, judge)}`, SUMMARY_COLUMNS),
    ...gridLines(columns, sections, palette),
    ...intervalNote(withInterval).map(palette.dim),
  ];
}

function intervalNote(rows: readonly ScoreRow[]): string[] {
  if (rows.length === 0) return [];
  const bases = distinct(rows.map(({ clusters }) => formatClusters(clusters)));
  return wrap(`Under a score is its 95% interval, over ${bases.join(' or ')}.`, SUMMARY_COLUMNS);
}

function gradedCell(row: ScoreRow, palette: Palette): Text[] {
  const cautions = [...describeMissing(row), ...(isUnranked(row) ? ['not ranked'] : [])];
  return [
    { text: describeCoverage(row) ?? `${row.graded} of ${row.planned}` },
    ...cautions.map((text) => ({ text, paint: palette.yellow })),
  ];
}

function verdictCell(row: ScoreRow, palette: Palette): Text[] {
  if (row.graded === 0) return [{ text: NO_VALUE }];
  return describeVerdicts(row).map(({ verdict, text }) => ({ text, paint: verdictColor(verdict, palette) }));
}

function moneyCell(row: ScoreRow, palette: Palette): Text[] {
  if (row.graded === 0) return [{ text: NO_VALUE }];
  if (row.worstMoneyAtRisk.length === 0) return [{ text: formatWorstRisk(row), paint: palette.dim }];
  return row.worstMoneyAtRisk.map((loss) => ({ text: formatAmount(loss), paint: palette.red }));
}
