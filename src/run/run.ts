import pLimit from 'p-limit';
import type { Judge } from '../contract/judge.js';
import { Grader } from '../grade/grader.js';
import { sandboxBackend } from '../sandbox/backends.js';
import { runAttempt } from './attempt.js';
import { RunBudget } from './budget.js';
import { hasDiskMark } from './disk-mark.js';
import { readManifest } from './folder-reader.js';
import type { RunFolderWriter } from './folder-writer.js';
import type { Assignment } from './plan.js';
import type { AttemptResult, PlannedAttempt, RunSettings } from './records.js';
import { spentSoFar } from './spend-log.js';
import { hasFinishedWork } from './stored-work.js';

export interface RunObserver {
  started(attempt: PlannedAttempt): void;
  noticed(attempt: PlannedAttempt, message: string): void;
  /** After each model call, and after the judge's last. The cost is undefined when it is unknown. */
  spent?(attempt: PlannedAttempt, costUsd: number | undefined): void;
  finished(result: AttemptResult): void;
}

export interface RunRequest {
  assignments: readonly Assignment[];
  settings: RunSettings;
  /** The one that the settings name. */
  judge?: Judge;
  /** It has been begun. An agent whose work is already in it does not run again. */
  folder: RunFolderWriter;
  concurrency: number;
  observer: RunObserver;
  /** Aborting stops the attempts in progress. Those that had finished stay in the folder. */
  signal: AbortSignal;
}

/** The run's budget, less what earlier processes have spent of it. */
function budgetOf(directory: string, { maxRunCostUsd, prices }: RunSettings): RunBudget {
  const spentUsd = maxRunCostUsd === undefined ? 0 : spentSoFar(directory, readManifest(directory).attempts);
  return new RunBudget(maxRunCostUsd, prices, spentUsd);
}

/** An attempt that would start after the run's budget is spent is left without a result. */
export async function executeRun(request: RunRequest): Promise<void> {
  const { assignments, settings, folder, observer } = request;
  const grader = new Grader({ sandbox: settings.sandbox, judge: request.judge });
  // What escapes an attempt is a failure to store results, and more work would only be lost too.
  const storageFailure = new AbortController();
  const signal = AbortSignal.any([request.signal, storageFailure.signal]);
  const { layers, limits, shell } = settings;
  const shared = { backend: sandboxBackend(settings.sandbox), folder, grader, layers, limits, shell, signal };
  const budget = budgetOf(folder.directory, settings);

  async function make(assignment: Assignment, isDiskSuspect: boolean): Promise<void> {
    if (signal.aborted) return;
    if (budget.isSpent() && !hasFinishedWork(folder.directory, assignment.attempt.id)) return;
    observer.started(assignment.attempt);
    const notify = (message: string): void => observer.noticed(assignment.attempt, message);
    const account = budget.account((costUsd) => observer.spent?.(assignment.attempt, costUsd));
    try {
      observer.finished(await runAttempt(assignment, { ...shared, account, notify, isDiskSuspect }));
    } catch (error) {
      if (!signal.aborted) storageFailure.abort(error);
    }
  }

  const suspects = new Set(assignments.filter(({ attempt }) => hasDiskMark(folder.directory, attempt.id)));
  const others = assignments.filter((assignment) => !suspects.has(assignment)).sort(longestFirst);
  await pLimit(request.concurrency).map(others, (assignment) => make(assignment, false));
  for (const assignment of suspects) await make(assignment, true);
  await grader.close();
  storageFailure.signal.throwIfAborted();
}

/** Within a trial, so that no core is left idle at the end. Attempts at one task stay neighbours, in their order. */
function longestFirst(left: Assignment, right: Assignment): number {
  return left.attempt.trial - right.attempt.trial || right.task.items.length - left.task.items.length;
}
