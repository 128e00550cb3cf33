import type { Layer } from '../contract/layers.js';
import { type Attempt, agentSettings, type ShownSolver } from './attempts.js';
import { groupBy } from './collections.js';
import { type Pair, type PairedDifference, pairedDifference, pairUp } from './statistics/pairs.js';

export interface TaskDifference extends PairedDifference {
  task: string;
}

/** What a skill did for one agent and model in one suite. `first` is without the skill, and `second` with it. */
export interface SkillEffect extends PairedDifference {
  /** The solver with the skill. */
  solver: ShownSolver;
  skill: string;
  suite: string;
  layers: Layer[];
  judge?: string;
  /** In alphabetical order. */
  tasks: TaskDifference[];
}

/** A skill that has no twin attempts without it has no entry. */
export function skillEffects(attempts: readonly Attempt[]): SkillEffect[] {
  const plain = attempts.filter(({ solver }) => solver.skill === undefined);
  const groups = groupBy(attempts, (one) => [one.solver, one.taskRecord.suite, one.layers, one.judge]);
  return groups.flatMap((group) => {
    const { solver, taskRecord, layers, judge } = group[0];
    if (solver.skill === undefined) return [];
    const candidates = plain.filter(
      (one) => one.solver.agent === solver.agent && one.solver.model === solver.model,
    );
    const pairs = pairUp(candidates, group, [(one) => [one.run.directory, twinKey(one)], twinKey]);
    if (pairs.length === 0) return [];
    const heading = { solver, skill: solver.skill, suite: taskRecord.suite, layers, ...(judge && { judge }) };
    return [{ ...heading, ...pairedDifference(pairs), tasks: differencesByTask(pairs) }];
  });
}

export function differencesByTask(pairs: readonly Pair[]): TaskDifference[] {
  return groupBy(pairs, ({ second }) => second.task)
    .map((task) => ({ task: task[0].second.task, ...pairedDifference(task) }))
    .toSorted((a, b) => a.task.localeCompare(b.task, 'en'));
}

/** Twins differ in nothing but the skill. */
function twinKey(attempt: Attempt): unknown {
  const { task, taskDigest, layers, judge, plan, run, versions } = attempt;
  const { live } = run.manifest.settings;
  return [task, taskDigest, layers, judge, plan.seed, live, versions.agent, agentSettings(attempt)];
}
