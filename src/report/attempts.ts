import type { Graded } from '../contract/grade.js';
import { LAYERS, type Layer } from '../contract/layers.js';
import type { GradedOutline, ReadRun, ResultOutline } from '../run/outline.js';
import type { PlannedAttempt, Solver, TaskRecord } from '../run/records.js';
import { distinct, groupBy } from './collections.js';
import { designOf, type TaskDesign } from './design.js';

export interface ShownSolver extends Solver {
  /** Set when the runs hold several versions of this solver's skill or program. It tells them apart. */
  variant?: string;
}

/** What attempts must have in common before their scores may be averaged. */
export interface Conditions {
  solver: ShownSolver;
  task: string;
  taskDigest: string;
  layers: Layer[];
  /** The judge's model, when `layers` has the judge's. */
  judge?: string;
}

/** A planned attempt, joined with its run, its task and its result. */
export interface Attempt extends Conditions {
  run: ReadRun;
  plan: PlannedAttempt;
  /** The attempt's folder, which no other attempt has. */
  place: string;
  taskRecord: TaskRecord;
  design: TaskDesign;
  /** Of the agent's program and of its skills, where the run recorded them. */
  versions: { agent?: string; skill?: string };
  /** Null while the attempt is unfinished. */
  result: ResultOutline | null;
}

const SKILL_DIGEST_LENGTH = 8;

export function listAttempts(runs: readonly ReadRun[]): Attempt[] {
  const attempts = runs.flatMap((run) => {
    const results = new Map<string, ResultOutline>(run.results.map((result) => [result.attempt.id, result]));
    return run.manifest.attempts.map((plan) => joinAttempt(run, plan, results.get(plan.id) ?? null));
  });
  for (const namesakes of groupBy(attempts, ({ solver }) => solver)) markVariants(namesakes);
  return attempts;
}

export function solverKey({ agent, model, baseline, skill, variant }: ShownSolver): string {
  return JSON.stringify([agent, model, baseline, skill, variant]);
}

export function conditionsKey({ solver, task, taskDigest, layers, judge }: Conditions): string {
  return JSON.stringify([solverKey(solver), task, taskDigest, layers, judge]);
}

export function gradeOf({ result }: Attempt): GradedOutline | null {
  return result?.outcome === 'graded' ? result : null;
}

/** With the evidence, which may have to be read from the disk. Do not keep it. */
export function wholeGradeOf({ run, plan }: Attempt): Graded | null {
  const result =
    'readWhole' in run ? run.readWhole(plan.id) : run.results.find(({ attempt }) => attempt.id === plan.id);
  return result?.outcome === 'graded' ? result : null;
}

/** The settings that change what an agent can do. */
export function agentSettings({ run, solver }: Attempt): unknown[] {
  const { limits, docs, shell, textOnly, baseUrl, ownServers, agentCommand } = run.manifest.settings;
  const own = ownServers?.find(({ agent, model }) => agent === solver.agent && model === solver.model);
  const { turns, timeMs, tokens, costUsd } = limits;
  return [turns, timeMs, tokens, costUsd, docs, shell, textOnly, own?.baseUrl ?? baseUrl, agentCommand];
}

function joinAttempt(run: ReadRun, plan: PlannedAttempt, result: ResultOutline | null): Attempt {
  const taskRecord = run.manifest.tasks.find((task) => task.id === plan.task);
  if (!taskRecord)
    throw new Error(`The run in ${run.directory} plans "${plan.task}", but does not list that task.`);

  // A regrade can change the digest and the layers, so the result outranks the manifest.
  const layers = result?.layers ?? run.manifest.settings.layers;
  const { agent, model, baseline, skill } = plan;
  return {
    solver: { agent, model, baseline, ...(skill && { skill }) },
    task: plan.task,
    taskDigest: result?.taskDigest ?? taskRecord.digest,
    layers: LAYERS.filter((layer) => layers.includes(layer)),
    judge: layers.includes('judge') ? (result?.judge ?? run.manifest.settings.judge)?.model : undefined,
    run,
    plan,
    place: `${run.directory}/attempts/${plan.id}`,
    taskRecord,
    design: designOf(taskRecord),
    versions: { agent: plan.agentVersion, skill: skill && skillVersion(run) },
    result,
  };
}

function skillVersion({ manifest }: ReadRun): string | undefined {
  const digests = manifest.settings.skills?.map(({ digest }) => digest.replace(/^\w+:/, ''));
  return digests?.map((digest) => digest.slice(0, SKILL_DIGEST_LENGTH)).join('+');
}

function markVariants(namesakes: readonly Attempt[]): void {
  const differing = (['agent', 'skill'] as const).filter(
    (part) => distinct(namesakes.map(({ versions }) => versions[part])).length > 1,
  );
  if (differing.length === 0) return;
  for (const { solver, versions } of namesakes)
    solver.variant = differing.map((part) => `${part} ${versions[part] ?? 'unknown'}`).join(', ');
}
