import type { VNode } from 'preact';
import {
  describeWinner,
  formatPairs,
  formatPoints,
  formatPointsInterval,
  SKILL_SIDES,
} from '../../figures.js';
import type { SkillEffect } from '../../skill-effects.js';
import { formatScore } from '../../wording.js';
import { Card, SolverName } from '../elements.js';
import type { Board } from './boards.js';
import { IntervalAxis, IntervalPlot, type Scale } from './chart.js';
import { type Column, ColumnTable } from './columns.js';

const REACHES = [0.1, 0.2, 0.3, 0.4, 0.6, 1];

export function SkillEffects({ board: { skillEffects } }: { board: Board }): VNode | null {
  if (skillEffects.length === 0) return null;
  const scale = scaleFor(skillEffects);
  const plotCell = ({ difference, interval, winner }: SkillEffect): VNode | null =>
    difference === null ? null : (
      <IntervalPlot scale={scale} value={difference} interval={interval} hollow={!winner} />
    );
  const columns: Column<SkillEffect>[] = [
    { name: 'Solver', isHeading: true, cell: ({ solver }) => <SolverName solver={solver} /> },
    { name: 'Without', class: 'number', cell: ({ firstScore }) => formatScore(firstScore) },
    { name: 'With', class: 'number', cell: ({ secondScore }) => formatScore(secondScore) },
    { name: 'Points', class: 'number', cell: pointsCell },
    { name: 'Chart', class: 'plot', head: <IntervalAxis scale={scale} />, cell: plotCell },
    { name: 'Finding', class: 'wide', cell: findingCell },
  ];
  return (
    <Card
      title="The skill's effect"
      note="The same attempts with and without the skill, on the same seeds. Lines are 95% intervals of the paired difference."
    >
      <ColumnTable rows={skillEffects} columns={columns} />
    </Card>
  );
}

/** Zero is always in the middle, so that a gain and a loss of one size look alike. */
function scaleFor(effects: readonly SkillEffect[]): Scale {
  const values = effects.flatMap(({ difference, interval }) => [difference, interval?.low, interval?.high]);
  const reach = REACHES.find((limit) => values.every((value) => Math.abs(value ?? 0) <= limit)) ?? 1;
  return {
    ticks: [-reach, -reach / 2, 0, reach / 2, reach],
    format: (value) => formatPoints(value).replace(/\.0$/, ''),
  };
}

function pointsCell({ difference, interval }: SkillEffect): VNode {
  return (
    <>
      <b class="score">{formatPoints(difference)}</b>
      {interval && <small>{formatPointsInterval(interval)}</small>}
    </>
  );
}

function findingCell(effect: SkillEffect): VNode {
  return (
    <>
      {describeWinner(effect, SKILL_SIDES)}
      <small>Pairs: {formatPairs(effect.pairs)}</small>
    </>
  );
}
