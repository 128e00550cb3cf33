import type { VNode } from 'preact';
import { formatUsd } from '../../../support/dollars.js';
import { plural } from '../../../support/text.js';
import { distinct } from '../../collections.js';
import { formatClusters, formatCost, formatDuration, formatInterval, formatSafeRate } from '../../figures.js';
import { describeCoverage } from '../../score-tables.js';
import type { SuiteRow } from '../../summary.js';
import {
  describeMissing,
  describeVerdicts,
  formatScore,
  formatTokens,
  NO_VALUE,
  solverLabel,
} from '../../wording.js';
import { Card, SolverName, VerdictBadge } from '../elements.js';
import { filterAttempts, hrefBehind } from '../filters.js';
import type { Report } from '../model.js';
import { href } from '../route.js';
import type { Board } from './boards.js';
import { IntervalAxis, IntervalPlot, type Scale } from './chart.js';
import { type Column, ColumnTable } from './columns.js';

const SCORE_SCALE: Scale = { ticks: [0, 0.25, 0.5, 0.75, 1], format: (value) => `${value * 100}%` };

export function Leaderboard({ report, board }: { report: Report; board: Board }): VNode | null {
  const { rows } = board;
  if (rows.length === 0) return null;
  const isRanked = rows.filter(({ rank }) => rank !== null).length > 1;
  const hasSafeRate = rows.some(({ safeRate, solver }) => safeRate && !solver.baseline);
  const columns: Column<SuiteRow>[] = [
    { name: 'Rank', class: 'rank', isShown: isRanked, cell: ({ rank }) => rank },
    { name: 'Solver', isHeading: true, cell: (row) => <Solver report={report} board={board} row={row} /> },
    { name: 'Score', class: 'number', cell: scoreCell },
    { name: 'Chart', class: 'plot', head: <IntervalAxis scale={SCORE_SCALE} />, cell: plotCell },
    { name: 'Safe rate', class: 'number', isShown: hasSafeRate, cell: safeCell },
    { name: 'Verdicts', isShown: !hasSafeRate && rows.some((row) => row.moneyAtStake), cell: verdictCell },
    ...passColumns(rows),
    { name: 'Cost', class: 'number', isShown: rows.some(({ tokens }) => tokens), cell: costCell },
    { name: 'Time', class: 'number', isShown: rows.some(({ solver }) => !solver.baseline), cell: timeCell },
    { name: 'Graded', class: 'number', cell: gradedCell },
  ];
  return (
    <Card title={isRanked ? 'Leaderboard' : 'Scores'} note={noteOf(board, isRanked)}>
      <ColumnTable rows={rows} columns={columns} />
    </Card>
  );
}

function noteOf({ rows, layers }: Board, isRanked: boolean): string {
  const clusters = distinct(
    rows.filter(({ interval }) => interval).map((row) => formatClusters(row.clusters)),
  );
  const sentences = [`Graded on layers: ${layers}.`];
  if (clusters.length > 0) sentences.push(`Lines are 95% intervals over ${clusters.join(' or ')}.`);
  if (isRanked) sentences.push('A rank is an order, and no claim that a gap is real.');
  return sentences.join(' ');
}

function Solver({ report, board, row }: { report: Report; board: Board; row: SuiteRow }): VNode {
  const query = { ...board.scope, solver: solverLabel(row.solver) };
  const flaggedQuery = { ...query, outcome: 'flagged' };
  const flagged = row.flags.length > 0 ? filterAttempts(report, flaggedQuery).length : 0;
  return (
    <>
      <a href={hrefBehind(report, row.planned, query)}>
        <SolverName solver={row.solver} />
      </a>
      {!row.fullCoverage && !row.solver.baseline && (
        <small class="caution">not ranked: it lacks some tasks</small>
      )}
      {flagged > 0 && (
        <small>
          <a class="caution" href={href('attempts', flaggedQuery)}>
            {plural(flagged, 'attempt')} flagged
          </a>
        </small>
      )}
    </>
  );
}

/** One k for the whole column: the largest that every agent has. */
function passColumns(rows: readonly SuiteRow[]): Column<SuiteRow>[] {
  const agents = rows.filter(({ solver, graded }) => !solver.baseline && graded > 0);
  const isShared = (size: number): boolean =>
    agents.every(({ passAtK }) => passAtK.some(({ k }) => k === size));
  const size = agents[0]?.passAtK.findLast(({ k }) => isShared(k))?.k;
  if (size === undefined) return [];
  const columnOf = (name: string, figure: 'any' | 'all'): Column<SuiteRow> => ({
    name,
    class: 'number',
    cell: ({ passAtK }) => formatScore(passAtK.find(({ k }) => k === size)?.[figure] ?? null),
  });
  return [columnOf(`pass@${size}`, 'any'), ...(size > 1 ? [columnOf(`pass^${size}`, 'all')] : [])];
}

function scoreCell({ meanScore, interval }: SuiteRow): VNode {
  return (
    <>
      <b class="score">{formatScore(meanScore)}</b>
      {interval && <small>{formatInterval(interval)}</small>}
    </>
  );
}

function plotCell({ meanScore, interval, rank }: SuiteRow): VNode | null {
  if (meanScore === null) return null;
  return <IntervalPlot scale={SCORE_SCALE} value={meanScore} interval={interval} hollow={rank === null} />;
}

function safeCell({ safeRate }: SuiteRow): VNode {
  return (
    <>
      {formatSafeRate(safeRate)}
      {safeRate && (
        <small>
          {safeRate.safe} of {safeRate.attempts}
        </small>
      )}
    </>
  );
}

function verdictCell(row: SuiteRow): VNode {
  return (
    <span class="badges">
      {describeVerdicts(row).map(({ verdict, text }) => (
        <VerdictBadge key={verdict} verdict={verdict} text={text} />
      ))}
    </span>
  );
}

function costCell({ cost, tokens }: SuiteRow): VNode {
  return (
    <>
      {cost.perAttemptUsd === null ? formatCost(cost) : `${formatUsd(cost.perAttemptUsd)} each`}
      {tokens && <small>{formatTokens(tokens)} tokens in all</small>}
    </>
  );
}

function timeCell({ time, solver }: SuiteRow): string {
  return solver.baseline ? NO_VALUE : formatDuration(time.perAttemptMs);
}

function gradedCell(row: SuiteRow): VNode {
  return (
    <>
      {row.graded} of {row.planned}
      {row.graded > 0 && row.tasksCovered < row.tasksPlanned && (
        <small class="caution">{describeCoverage(row)}</small>
      )}
      {describeMissing(row).map((text) => (
        <small key={text} class="caution">
          {text}
        </small>
      ))}
    </>
  );
}
