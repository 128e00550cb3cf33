import type { Layer } from '../contract/layers.js';
import type { RunRecord, Solver } from '../run/records.js';
import { accuracyOf, type GroupAccuracy } from './accuracy.js';
import { type Attempt, type Conditions, conditionsKey, gradeOf, listAttempts } from './attempts.js';
import { distinct, type Group, groupBy, mean } from './collections.js';
import { type Tally, tally } from './tally.js';
import { changedTasks, findWarnings, type Warning } from './warnings.js';

export const SUMMARY_FORMAT = 1;

/** One solver on one version of one task, graded on one set of layers. */
export interface TaskRow extends Conditions, Tally {
  suite: string;
  /** The marks of the graded attempts. Empty when the task makes none. */
  accuracy: GroupAccuracy[];
}

/**
 * One solver on one suite, graded on one set of layers. `meanScore` is the mean of the task means, so a task
 * with more trials weighs no more. A task that appears in several versions is left out, for every solver.
 */
export interface SuiteRow extends Tally {
  solver: Solver;
  suite: string;
  layers: Layer[];
  judge?: string;
  /** The tasks in the mean: those with a graded attempt. */
  tasksCovered: number;
  /** The suite's tasks that these runs planned, for any solver. */
  tasksPlanned: number;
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
  warnings: Warning[];
}

export function summarise(runs: readonly RunRecord[]): Summary {
  const attempts = listAttempts(runs);
  return {
    format: SUMMARY_FORMAT,
    runs: runs.map(runSource),
    tasks: groupBy(attempts, conditionsKey).map(taskRow),
    suites: suiteRows(attempts),
    warnings: findWarnings(attempts),
  };
}

function runSource({ directory, manifest }: RunRecord): RunSource {
  return { directory, startedAt: manifest.startedAt, paygymVersion: manifest.paygymVersion };
}

function taskRow(attempts: Group<Attempt>): TaskRow {
  const { solver, taskRecord, task, taskDigest, layers, judge } = attempts[0];
  const accuracy = accuracyOf(attempts.flatMap((attempt) => gradeOf(attempt) ?? []));
  return {
    solver,
    suite: taskRecord.suite,
    task,
    taskDigest,
    layers,
    ...(judge && { judge }),
    ...tally(attempts),
    accuracy,
  };
}

function suiteRows(attempts: readonly Attempt[]): SuiteRow[] {
  const changed = changedTasks(attempts);
  return groupBy(attempts, (attempt) => attempt.taskRecord.suite).flatMap((suite) => {
    const tasksPlanned = distinct(suite.map((attempt) => attempt.task)).length;
    const comparable = suite.filter((attempt) => !changed.has(attempt.task));
    const groups = groupBy(comparable, (attempt) => [attempt.solver, attempt.layers, attempt.judge]);
    return groups.map((group) => suiteRow(group, tasksPlanned));
  });
}

function suiteRow(attempts: Group<Attempt>, tasksPlanned: number): SuiteRow {
  const { solver, taskRecord, layers, judge } = attempts[0];
  const tasks = groupBy(attempts, (attempt) => attempt.task);
  const taskMeans = tasks.flatMap((task) => tally(task).meanScore ?? []);
  return {
    solver,
    suite: taskRecord.suite,
    layers,
    ...(judge && { judge }),
    tasksCovered: taskMeans.length,
    tasksPlanned,
    ...tally(attempts),
    meanScore: mean(taskMeans),
  };
}
