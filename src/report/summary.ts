import type { Layer } from '../contract/layers.js';
import type { ReadRun } from '../run/outline.js';
import { accuracyOf, type GroupAccuracy } from './accuracy.js';
import {
  type Attempt,
  type Conditions,
  conditionsKey,
  gradeOf,
  listAttempts,
  type ShownSolver,
} from './attempts.js';
import {
  type FailedRequirement,
  failedRequirements,
  type PassRate,
  passRatesByDimension,
  passRatesByLayer,
} from './breakdowns.js';
import { distinct, type Group, groupBy } from './collections.js';
import { rankRows } from './ranking.js';
import { type SkillEffect, skillEffects } from './skill-effects.js';
import { type Tally, tally } from './tally.js';
import { changedTasks, coverageWarnings, findWarnings, type Warning } from './warnings.js';

const SUMMARY_FORMAT = 1;

/** One solver on one version of one task, graded on one set of layers. */
export interface TaskRow extends Conditions, Tally {
  suite: string;
  /** What the task shares with its variants, such as a product. A task without any has its own id. */
  cluster: string;
  /** Its place in the cluster, such as `basic`. Null for a task without variants. */
  level: string | null;
  /** The marks of the graded attempts. Empty when the task makes none. */
  accuracy: GroupAccuracy[];
}

/**
 * One solver on one suite, graded on one set of layers. `meanScore` is the mean of the task means, so a task
 * with more trials weighs no more. A task that appears in several versions is left out, for every solver.
 */
export interface SuiteRow extends Tally {
  solver: ShownSolver;
  suite: string;
  layers: Layer[];
  judge?: string;
  /** The tasks in the mean: those with a graded attempt. */
  tasksCovered: number;
  /** The suite's tasks that these runs planned, for any solver. */
  tasksPlanned: number;
  /** False when another agent on this suite and these layers has a grade for a task that this solver lacks. */
  fullCoverage: boolean;
  /**
   * The place by `meanScore` on this suite and these layers, from 1; equal scores share one. Null for a baseline,
   * without `fullCoverage`, and without a score. It is an order, and no claim that a gap is real.
   */
  rank: number | null;
  /** In the layers' order. */
  byLayer: PassRate<Layer>[];
  /** In alphabetical order. */
  byDimension: PassRate[];
}

export interface RunSource {
  directory: string;
  startedAt: string;
  paygymVersion: string;
}

/** summary.json */
export interface Summary {
  format: typeof SUMMARY_FORMAT;
  runs: RunSource[];
  tasks: TaskRow[];
  suites: SuiteRow[];
  skillEffects: SkillEffect[];
  /** Every requirement that an attempt did not meet: the agents' before the baselines', and the most failed first. */
  failedRequirements: FailedRequirement[];
  warnings: Warning[];
}

export function summarise(runs: readonly ReadRun[]): Summary {
  const attempts = listAttempts(runs);
  const changed = changedTasks(attempts);
  const comparable = attempts.filter((attempt) => !changed.has(attempt.task));
  const suites = suiteRows(comparable, attempts);
  return {
    format: SUMMARY_FORMAT,
    runs: runs.map(runSource),
    tasks: groupBy(attempts, conditionsKey).map(taskRow),
    suites,
    skillEffects: skillEffects(comparable),
    failedRequirements: failedRequirements(attempts),
    warnings: [...findWarnings(attempts), ...coverageWarnings(suites)],
  };
}

function runSource({ directory, manifest }: ReadRun): RunSource {
  return { directory, startedAt: manifest.startedAt, paygymVersion: manifest.paygymVersion };
}

function taskRow(attempts: Group<Attempt>): TaskRow {
  const { solver, taskRecord, design, task, taskDigest, layers, judge } = attempts[0];
  const accuracy = accuracyOf(attempts.flatMap((attempt) => gradeOf(attempt) ?? []));
  return {
    solver,
    suite: taskRecord.suite,
    task,
    cluster: design.cluster,
    level: design.level,
    taskDigest,
    layers,
    ...(judge && { judge }),
    ...tally(attempts),
    accuracy,
  };
}

function suiteRows(comparable: readonly Attempt[], all: readonly Attempt[]): SuiteRow[] {
  const tables = groupBy(comparable, ({ taskRecord, layers, judge }) => [taskRecord.suite, layers, judge]);
  return tables.flatMap((table) => {
    const suite = all.filter(({ taskRecord }) => taskRecord.suite === table[0].taskRecord.suite);
    const tasksPlanned = distinct(suite.map(({ task }) => task)).length;
    const agentsTasks = gradedTasks(table.filter(({ solver }) => !solver.baseline));
    const solvers = groupBy(table, ({ solver }) => solver);
    return rankRows(solvers.map((attempts) => suiteRow(attempts, tasksPlanned, agentsTasks)));
  });
}

function suiteRow(attempts: Group<Attempt>, tasksPlanned: number, agentsTasks: readonly string[]): SuiteRow {
  const { solver, taskRecord, layers, judge } = attempts[0];
  const grades = attempts.flatMap((attempt) => gradeOf(attempt) ?? []);
  const covered = gradedTasks(attempts);
  return {
    solver,
    suite: taskRecord.suite,
    layers,
    ...(judge && { judge }),
    tasksCovered: covered.length,
    tasksPlanned,
    fullCoverage: agentsTasks.every((task) => covered.includes(task)),
    rank: null,
    ...tally(attempts),
    byLayer: passRatesByLayer(grades),
    byDimension: passRatesByDimension(grades),
  };
}

function gradedTasks(attempts: readonly Attempt[]): string[] {
  return distinct(attempts.filter(gradeOf).map(({ task }) => task));
}
