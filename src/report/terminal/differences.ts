import { createPalette, type Palette, type TerminalOptions } from '../../support/palette.js';
import type { Comparison, SuiteComparison } from '../compare.js';
import { describeDifference, describeWinner, formatPairs, formatPoints, SKILL_SIDES } from '../figures.js';
import type { SkillEffect, TaskDifference } from '../skill-effects.js';
import type { PairedDifference } from '../statistics/pairs.js';
import { formatLayers, formatScore, solverLabel } from '../wording.js';
import { type Column, gridLines } from './grid.js';
import { hang, joinBlocks, SUMMARY_COLUMNS, wrap } from './wrap.js';

const RUN_SIDES = { first: 'The first', second: 'The second' } as const;

const TASK_COLUMNS: readonly Column<TaskDifference>[] = [
  { title: 'Task', align: 'left', cell: ({ task }) => [{ text: task }] },
  { title: 'First', width: 6, align: 'right', cell: (row) => [{ text: formatScore(row.firstScore) }] },
  { title: 'Second', width: 6, align: 'right', cell: (row) => [{ text: formatScore(row.secondScore) }] },
  { title: 'Points', width: 7, align: 'right', cell: (row) => [{ text: formatPoints(row.difference) }] },
  { title: 'Pairs', width: 6, align: 'right', cell: (row) => [{ text: String(row.pairs.compared) }] },
];

export function skillEffectLines(effect: SkillEffect, palette: Palette): string[] {
  const { solver, suite, layers, judge, firstScore, secondScore } = effect;
  const heading = `Skill effect: ${solverLabel(solver)}, in ${suite} (${formatLayers(layers, judge)})`;
  return [
    ...wrap(heading, SUMMARY_COLUMNS).map(palette.bold),
    ...field('Score', `${formatScore(firstScore)} without, ${formatScore(secondScore)} with`),
    ...differenceLines(effect, SKILL_SIDES),
  ];
}

/** There is no final newline. */
export function renderComparison(comparison: Comparison, options: TerminalOptions): string {
  const palette = createPalette(options);
  const { first, second } = comparison.unpaired;
  const unpaired = `Attempts without a counterpart are left out: ${first} of the first run, and ${second} of the second.`;
  const warnings = [
    ...(first + second > 0 ? [unpaired] : []),
    ...comparison.warnings.map(({ message }) => message),
  ];
  return joinBlocks([
    ...comparison.suites.flatMap((suite) => suiteBlocks(suite, comparison, palette)),
    warnings.flatMap((message) => hang('Warning: ', message, palette.yellow, SUMMARY_COLUMNS)),
  ]);
}

function suiteBlocks(suite: SuiteComparison, runs: Comparison, palette: Palette): string[][] {
  const heading = `Suite ${suite.suite}, graded on layers: ${formatLayers(suite.layers, suite.judge)}`;
  return [
    [
      ...wrap(heading, SUMMARY_COLUMNS).map(palette.bold),
      ...field('First', `${formatScore(suite.firstScore)}: ${solverLabel(suite.first)} in ${runs.first}`),
      ...field('Second', `${formatScore(suite.secondScore)}: ${solverLabel(suite.second)} in ${runs.second}`),
      ...differenceLines(suite, RUN_SIDES),
    ],
    gridLines(TASK_COLUMNS, [{ rows: suite.tasks }], palette),
  ];
}

function differenceLines(paired: PairedDifference, sides: { first: string; second: string }): string[] {
  return [
    ...field('Difference', describeDifference(paired)),
    ...field('Pairs', formatPairs(paired.pairs)),
    ...field('Result', describeWinner(paired, sides)),
  ];
}

function field(name: string, text: string): string[] {
  return hang(`  ${name}`.padEnd(14), text, String, SUMMARY_COLUMNS);
}
