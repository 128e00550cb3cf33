import type { Layer } from '../../../contract/layers.js';
import { type ShownSolver, solverKey } from '../../attempts.js';
import type { FailedRequirement } from '../../breakdowns.js';
import { groupBy } from '../../collections.js';
import type { SkillEffect } from '../../skill-effects.js';
import type { SuiteRow, Summary, TaskRow } from '../../summary.js';
import { formatLayers } from '../../wording.js';
import { gradingOf } from '../filters.js';
import type { Route } from '../route.js';

/** One suite on one set of layers. Scores that cannot be compared never share a board. */
export interface Board {
  name: string;
  suite: string;
  layers: string;
  /** The filters that select its attempts. */
  scope: Route['query'];
  /** Ranked agents, then other agents, then baselines. */
  rows: SuiteRow[];
  /** In the same order, with those that have no mean at the end. */
  solvers: ShownSolver[];
  tasks: TaskRow[];
  skillEffects: SkillEffect[];
  failedRequirements: FailedRequirement[];
}

interface Placed {
  suite: string;
  layers: Layer[];
  judge?: string;
}

export function boardsOf(summary: Summary): Board[] {
  const groups = groupBy(summary.tasks, boardKey);
  return groups.map((tasks) => {
    const [first] = tasks;
    const belongs = (row: Placed): boolean => boardKey(row) === boardKey(first);
    const isSplit = groups.some((other) => other !== tasks && other[0].suite === first.suite);
    const layers = formatLayers(first.layers, first.judge);
    const rows = summary.suites.filter(belongs).sort(leaderboardOrder);
    const solvers = [...rows, ...tasks].map(({ solver }) => solver);
    return {
      name: isSplit ? `${first.suite}: ${layers}` : first.suite,
      suite: first.suite,
      layers,
      scope: { suite: first.suite, layers: isSplit ? gradingOf(first) : undefined },
      rows,
      solvers: groupBy(solvers, solverKey).map(([solver]) => solver),
      tasks,
      skillEffects: summary.skillEffects.filter(belongs),
      failedRequirements: summary.failedRequirements.filter(belongs),
    };
  });
}

function boardKey({ suite, layers, judge }: Placed): string {
  return JSON.stringify([suite, layers, judge]);
}

function leaderboardOrder(a: SuiteRow, b: SuiteRow): number {
  return (
    Number(a.solver.baseline) - Number(b.solver.baseline) ||
    Number(a.rank === null) - Number(b.rank === null) ||
    (b.meanScore ?? -1) - (a.meanScore ?? -1)
  );
}
