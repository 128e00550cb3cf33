import type { Graded } from '../contract/grade.js';
import { LAYERS, type Layer } from '../contract/layers.js';
import type { AttemptResult, PlannedAttempt, RunRecord, Solver, TaskRecord } from '../run/records.js';

/** What attempts must have in common before their scores may be averaged. */
export interface Conditions {
  solver: Solver;
  task: string;
  taskDigest: string;
  layers: Layer[];
  /** The judge's model, when `layers` has the judge's. */
  judge?: string;
}

/** A planned attempt, joined with its run, its task and its result. */
export interface Attempt extends Conditions {
  run: RunRecord;
  plan: PlannedAttempt;
  taskRecord: TaskRecord;
  /** Null while the attempt is unfinished. */
  result: AttemptResult | null;
}

export function listAttempts(runs: readonly RunRecord[]): Attempt[] {
  return runs.flatMap((run) => {
    const results = new Map(run.results.map((result) => [result.attempt.id, result]));
    return run.manifest.attempts.map((plan) => joinAttempt(run, plan, results.get(plan.id) ?? null));
  });
}

export function conditionsKey({ solver, task, taskDigest, layers, judge }: Conditions): string {
  return JSON.stringify([solver.agent, solver.model, solver.baseline, task, taskDigest, layers, judge]);
}

export function gradeOf({ result }: Attempt): Graded | null {
  return result?.outcome === 'graded' ? result : null;
}

function joinAttempt(run: RunRecord, plan: PlannedAttempt, result: AttemptResult | null): Attempt {
  const taskRecord = run.manifest.tasks.find((task) => task.id === plan.task);
  if (!taskRecord)
    throw new Error(`The run in ${run.directory} plans "${plan.task}", but does not list that task.`);

  // A regrade can change the digest and the layers, so the result outranks the manifest.
  const layers = result?.layers ?? run.manifest.settings.layers;
  return {
    solver: { agent: plan.agent, model: plan.model, baseline: plan.baseline },
    task: plan.task,
    taskDigest: result?.taskDigest ?? taskRecord.digest,
    layers: LAYERS.filter((layer) => layers.includes(layer)),
    judge: layers.includes('judge') ? (result?.judge ?? run.manifest.settings.judge)?.model : undefined,
    run,
    plan,
    taskRecord,
    result,
  };
}
