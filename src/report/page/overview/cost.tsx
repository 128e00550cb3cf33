import { dot, gridY, type PlotOptions, ruleX, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { formatUsd } from '../../../support/dollars.js';
import type { SuiteRow } from '../../summary.js';
import { formatScore, solverLabel } from '../../wording.js';
import { Card, SolverName } from '../elements.js';
import type { Board } from './boards.js';
import { Chart } from './chart.js';

interface Point {
  letter: string;
  costUsd: number;
  score: number;
  row: SuiteRow;
}

/** Costs that differ by more than this factor are drawn on a logarithmic axis. */
const LINEAR_SPAN = 20;

export function ScoreAgainstCost({ board }: { board: Board }): VNode | null {
  const agents = board.rows.filter(({ solver, graded }) => !solver.baseline && graded > 0);
  const points = agents
    .flatMap((row) => {
      const { meanScore: score, cost, fullCoverage } = row;
      return score === null || cost.perAttemptUsd === null || !fullCoverage
        ? []
        : { costUsd: cost.perAttemptUsd, score, row };
    })
    .map((point, index) => ({ ...point, letter: lettersFor(index) }));
  if (points.length < 2) return null;
  const undrawn = agents.filter((agent) => !points.some(({ row }) => row === agent)).map(explainAbsence);
  const note = `Higher and further left is better. Lines are 95% intervals. ${undrawn.length > 0 ? `Not drawn: ${undrawn.join('; ')}.` : ''}`;
  return (
    <Card title="Score against cost" note={note}>
      <div class="scatter">
        <Chart options={scatterOf(points)} />
        <ul>
          {points.map(({ letter, costUsd, score, row }) => (
            <li key={letter}>
              <b class="letter">{letter}</b>
              <SolverName solver={row.solver} />
              <small>
                {formatScore(score)} at {formatUsd(costUsd)}
              </small>
            </li>
          ))}
        </ul>
      </div>
    </Card>
  );
}

function explainAbsence({ solver, fullCoverage }: SuiteRow): string {
  return `${solverLabel(solver)}, ${fullCoverage ? 'whose cost is unknown' : 'which lacks some tasks'}`;
}

function scatterOf(points: Point[]): PlotOptions {
  const costs = points.map(({ costUsd }) => costUsd);
  const cheapest = Math.min(...costs);
  const isLogarithmic = cheapest > 0 && Math.max(...costs) / cheapest > LINEAR_SPAN;
  const ranges = points.flatMap(({ costUsd, row }) => (row.interval ? { costUsd, ...row.interval } : []));
  return {
    height: 360,
    marginLeft: 46,
    marginRight: 24,
    marginTop: 30,
    marginBottom: 42,
    x: {
      type: isLogarithmic ? 'log' : 'linear',
      zero: !isLogarithmic,
      nice: true,
      inset: 12,
      ticks: 4,
      tickFormat: (value: number) => (value > 0 && value < 0.01 ? `$${value}` : formatUsd(value)),
      label: `Cost of an attempt${isLogarithmic ? ' (logarithmic)' : ''}`,
    },
    y: { domain: [0, 1], ticks: 5, tickSize: 0, tickFormat: '.0%', label: 'Score' },
    marks: [
      gridY({ ticks: 5, stroke: 'var(--line)', strokeOpacity: 1 }),
      ruleX(ranges, {
        x: 'costUsd',
        y1: 'low',
        y2: 'high',
        stroke: 'var(--accent)',
        strokeOpacity: 0.55,
        strokeWidth: 2,
      }),
      dot(points, { x: 'costUsd', y: 'score', r: 10, fill: 'var(--accent)', stroke: 'var(--card)' }),
      text(points, { x: 'costUsd', y: 'score', text: 'letter', fill: 'var(--card)', fontWeight: 700 }),
    ],
  };
}

/** A to Z, then AA. Numbers would be taken for ranks. */
function lettersFor(index: number): string {
  const last = String.fromCharCode('A'.charCodeAt(0) + (index % 26));
  return index < 26 ? last : lettersFor(Math.floor(index / 26) - 1) + last;
}
