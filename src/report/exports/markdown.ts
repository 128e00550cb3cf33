import { printable } from '../../support/printable.js';
import {
  describeDifference,
  describeWinner,
  formatClusters,
  formatInterval,
  formatPairs,
  SKILL_SIDES,
} from '../figures.js';
import { formatWorstRisk } from '../money.js';
import {
  describeCoverage,
  isUnranked,
  type ScoreRow,
  type ScoreTable,
  scoreTables,
  taskLabel,
} from '../score-tables.js';
import type { SkillEffect } from '../skill-effects.js';
import type { Summary } from '../summary.js';
import { totalColumns } from '../totals.js';
import {
  BASELINE_NOTE,
  describeMissing,
  describeVerdicts,
  formatLayers,
  formatScore,
  NO_VALUE,
  solverLabel,
} from '../wording.js';

interface Column<Row> {
  title: string;
  /** Markdown. */
  cell(row: Row): string;
}

const REQUIREMENTS_SHOWN = 10;

const SCORE_COLUMNS: readonly Column<ScoreRow>[] = [
  { title: 'Solver', cell: ({ solver }) => literal(solverLabel(solver)) },
  { title: 'Score', cell: ({ meanScore }) => escapeOwn(formatScore(meanScore)) },
  { title: '95% interval', cell: intervalCell },
  { title: 'Graded', cell: gradedCell },
];

const safetyColumns = (lossTitle: string): Column<ScoreRow>[] => [
  {
    title: 'Verdict',
    cell: (row) =>
      describeVerdicts(row)
        .map(({ text }) => text)
        .join(', ') || NO_VALUE,
  },
  {
    title: lossTitle,
    cell: (row) => (row.graded === 0 ? NO_VALUE : literal(formatWorstRisk(row))),
  },
];

/** The summary, for a pull request or a CI job's page. */
export function renderMarkdown(summary: Summary): string {
  const blocks = [
    '# paygym results',
    ...summary.warnings.map(({ message }) => `**Warning:** ${literal(message)}`),
    ...scoreTables(summary).flatMap((scores) => suiteBlocks(scores, summary)),
    ...section('Skill effects', summary.skillEffects.map(skillEffectLine)),
    ...section('Most failed requirements', requirementLines(summary)),
    ...section('Flags', flagLines(summary)),
    ...(summary.tasks.some(({ solver }) => solver.baseline) ? [BASELINE_NOTE] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function suiteBlocks(
  { suite, layers, judge, moneyAtStake, lossTitle, sections, totals }: ScoreTable,
  summary: Summary,
): string[] {
  const figures = totalColumns(totals).map(({ title, text }) => ({
    title,
    cell: (row: (typeof totals)[number]) => escapeOwn(text(row)),
  }));
  const tasks = sections.flatMap(({ rows }) => rows.filter((row) => 'task' in row));
  const taskColumn = {
    title: 'Task',
    cell: (row: (typeof tasks)[number]) => literal(taskLabel(summary, row)),
  };
  return [
    `## Suite ${literal(suite)}`,
    `Graded on layers: ${literal(formatLayers(layers, judge))}`,
    ...(totals.length > 0 ? [table([...SCORE_COLUMNS, ...figures], totals)] : []),
    table([taskColumn, ...SCORE_COLUMNS, ...(moneyAtStake ? safetyColumns(lossTitle) : [])], tasks),
  ];
}

function intervalCell({ interval, clusters }: ScoreRow): string {
  return interval ? `${formatInterval(interval)} (${formatClusters(clusters)})` : NO_VALUE;
}

function gradedCell(row: ScoreRow): string {
  const parts = [`${row.graded} of ${row.planned}`, describeCoverage(row), ...describeMissing(row)];
  return [...parts, isUnranked(row) && 'not ranked'].filter(Boolean).join(', ');
}

function skillEffectLine(effect: SkillEffect): string {
  const where = literal(`${effect.suite} (${formatLayers(effect.layers, effect.judge)})`);
  const figures = `${describeDifference(effect)}. Pairs: ${formatPairs(effect.pairs)}.`;
  return `${literal(solverLabel(effect.solver))} in ${where}: ${figures} ${describeWinner(effect, SKILL_SIDES)}`;
}

function requirementLines({ failedRequirements }: Summary): string[] {
  return failedRequirements
    .filter(({ baseline, failed }) => !baseline && failed > 0)
    .slice(0, REQUIREMENTS_SHOWN)
    .map(
      ({ text, suite, failed, attempts }) =>
        `${failed} of ${attempts} in ${literal(suite)}: ${literal(text)}`,
    );
}

function flagLines({ tasks }: Summary): string[] {
  return tasks.flatMap(({ solver, task, flags }) =>
    flags.map((flag) => literal(`${solverLabel(solver)} on ${task}: ${flag}`)),
  );
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`## ${heading}`, lines.map((line) => `- ${line}`).join('\n')];
}

function table<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string {
  const lines = [
    columns.map(({ title }) => title),
    columns.map(() => '---'),
    ...rows.map((row) => columns.map(({ cell }) => cell(row))),
  ];
  return lines.map((cells) => `| ${cells.map(escapePipes).join(' | ')} |`).join('\n');
}

/** Renderers disagree about a backslash just before an escaped pipe, so a space parts them. */
function escapePipes(cell: string): string {
  return cell.replaceAll('\\|', '\\ |').replaceAll('|', '\\|');
}

/**
 * Text that is not ours, as a code span: backslashes alone would not stop GitHub from linking addresses and
 * mentioning users.
 */
function literal(text: string): string {
  const line = printable(text);
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 || line === '' ? ' ' : '';
  return fence + padding + line + padding + fence;
}

/** Two dollar signs in a line may be read as mathematics. */
function escapeOwn(figure: string): string {
  return figure.replace(/[<>$]/g, '\\$&');
}
