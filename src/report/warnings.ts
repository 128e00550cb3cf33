import { plural } from '../support/text.js';
import { type Attempt, agentSettings } from './attempts.js';
import { distinct, groupBy } from './collections.js';
import type { SuiteRow } from './summary.js';
import { formatLayers, shortDigest, solverLabel } from './wording.js';

/** Something that a reader must know before comparing scores. */
export interface Warning {
  kind:
    | 'different-layers'
    | 'different-judge-servers'
    | 'different-digests'
    | 'different-settings'
    | 'different-versions'
    | 'different-coverage'
    | 'different-seeds'
    | 'live-and-simulated'
    | 'not-compared'
    | 'no-sandbox';
  message: string;
}

export function findWarnings(attempts: readonly Attempt[]): Warning[] {
  // A baseline is a fixed solution: no setting changes it, and it has no way to cheat.
  const agentAttempts = attempts.filter((attempt) => !attempt.solver.baseline);
  return [
    ...differentLayers(attempts),
    ...differentJudgeServers(attempts),
    ...differentDigests(attempts),
    ...liveAndSimulated(attempts),
    ...differentSettings(agentAttempts),
    ...differentVersions(agentAttempts),
    ...noSandbox(agentAttempts),
  ];
}

export function coverageWarnings(suites: readonly SuiteRow[]): Warning[] {
  return suites
    .filter(({ solver, fullCoverage, tasksCovered }) => !solver.baseline && !fullCoverage && tasksCovered > 0)
    .map(({ solver, suite, tasksCovered, tasksPlanned }) => ({
      kind: 'different-coverage',
      message:
        `${solverLabel(solver)} has grades for ${tasksCovered} of ${plural(tasksPlanned, 'task')} of ${suite}, and ` +
        'lacks some that other agents have. Its mean cannot be compared with theirs, and is not ranked.',
    }));
}

/** The digests of every task that appears with more than one. */
export function changedTasks(attempts: readonly Attempt[]): Map<string, string[]> {
  const changed = new Map<string, string[]>();
  for (const group of groupBy(attempts, (attempt) => attempt.task)) {
    const digests = distinct(group.map((attempt) => attempt.taskDigest));
    if (digests.length > 1) changed.set(group[0].task, digests);
  }
  return changed;
}

function differentLayers(attempts: readonly Attempt[]): Warning[] {
  const sets = distinct(attempts.map((attempt) => `[${formatLayers(attempt.layers, attempt.judge)}]`));
  if (sets.length < 2) return [];
  const message =
    `These results were graded on different layers: ${sets.join(' and ')}. ` +
    'They are kept apart, and their scores cannot be compared.';
  return [{ kind: 'different-layers', message }];
}

function differentJudgeServers(attempts: readonly Attempt[]): Warning[] {
  const judged = attempts.filter(({ judge }) => judge !== undefined);
  return groupBy(judged, (attempt) => attempt.judge)
    .filter((group) => distinct(group.map(({ run }) => run.manifest.settings.judge?.baseUrl)).length > 1)
    .map(([{ judge }]) => ({
      kind: 'different-judge-servers',
      message: `The judge ${judge} was reached at different addresses. Its results are pooled, though the models may differ.`,
    }));
}

function differentDigests(attempts: readonly Attempt[]): Warning[] {
  return [...changedTasks(attempts)].map(([task, digests]) => ({
    kind: 'different-digests',
    message:
      `${task} appears in ${digests.length} versions (${digests.map(shortDigest).join(', ')}). ` +
      'They are kept apart, their scores cannot be compared, and the suite mean leaves the task out.',
  }));
}

function liveAndSimulated(attempts: readonly Attempt[]): Warning[] {
  return groupBy(attempts, (attempt) => attempt.taskRecord.suite)
    .filter((suite) => distinct(suite.map(({ run }) => run.manifest.settings.live)).length > 1)
    .map(([{ taskRecord }]) => ({
      kind: 'live-and-simulated',
      message: `Some results of ${taskRecord.suite} come from a real account (--live) and some from the simulator. They cannot be compared, so report those runs separately.`,
    }));
}

function differentSettings(attempts: readonly Attempt[]): Warning[] {
  return groupBy(attempts, (attempt) => attempt.solver)
    .filter((group) => groupBy(group, agentSettings).length > 1)
    .map(([{ solver }]) => ({
      kind: 'different-settings',
      message: `The results of ${solverLabel(solver)} pool runs whose limits, docs, tools, base URL or agent command differ.`,
    }));
}

function differentVersions(attempts: readonly Attempt[]): Warning[] {
  const variants = attempts.map(({ solver }) => solver).filter(({ variant }) => variant !== undefined);
  return groupBy(variants, ({ agent, model, skill }) => [agent, model, skill]).map((group) => {
    const name = solverLabel({ ...group[0], variant: undefined });
    const versions = distinct(group.map(({ variant }) => variant));
    return {
      kind: 'different-versions',
      message: `${name} appears in ${versions.length} versions (${versions.join('; ')}). They are kept apart.`,
    };
  });
}

function noSandbox(attempts: readonly Attempt[]): Warning[] {
  const exposed = attempts.filter(({ run, result }) => result && run.manifest.settings.sandbox === 'none');
  if (exposed.length === 0) return [];
  const message = `${plural(exposed.length, 'attempt')} ran with no sandbox, where an agent can read the hidden checks.`;
  return [{ kind: 'no-sandbox', message }];
}
