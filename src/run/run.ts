import pLimit from 'p-limit';
import type { PriceOverrides } from '../agents/prices.js';
import type { Judge } from '../contract/judge.js';
import { testsSafetyInFull } from '../contract/score.js';
import { statementOf } from '../contract/texts.js';
import { taskDigest } from '../grade/digest.js';
import { Grader } from '../grade/grader.js';
import { sandboxBackend } from '../sandbox/backends.js';
import { packageVersion } from '../support/paths.js';
import { runAttempt } from './attempt.js';
import { RunBudget } from './budget.js';
import type { RunFolderWriter } from './folder-writer.js';
import type { Assignment } from './plan.js';
import {
  type AttemptResult,
  type PlannedAttempt,
  RUN_FORMAT,
  type RunManifest,
  type RunSettings,
} from './records.js';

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
  prices?: PriceOverrides;
  folder: RunFolderWriter;
  concurrency: number;
  observer: RunObserver;
  /** Aborting stops the attempts in progress. Those that had finished stay in the folder. */
  signal: AbortSignal;
}

/** An attempt that would start after the run's budget is spent is left without a result. */
export async function executeRun(request: RunRequest): Promise<void> {
  const { assignments, settings, folder, observer } = request;
  await folder.begin(await manifestOf(assignments, settings));
  const grader = new Grader({ sandbox: settings.sandbox, judge: request.judge });
  // What escapes an attempt is a failure to store results, and more work would only be lost too.
  const storageFailure = new AbortController();
  const signal = AbortSignal.any([request.signal, storageFailure.signal]);
  const { layers, limits, shell } = settings;
  const shared = { backend: sandboxBackend(settings.sandbox), folder, grader, layers, limits, shell, signal };
  const budget = new RunBudget(settings.maxRunCostUsd, request.prices);

  await pLimit(request.concurrency).map(assignments, async (assignment) => {
    if (signal.aborted || budget.isSpent()) return;
    observer.started(assignment.attempt);
    const notify = (message: string): void => observer.noticed(assignment.attempt, message);
    const account = budget.account((costUsd) => observer.spent?.(assignment.attempt, costUsd));
    try {
      observer.finished(await runAttempt(assignment, { ...shared, account, notify }));
    } catch (error) {
      if (!signal.aborted) storageFailure.abort(error);
    }
  });
  await grader.close();
  storageFailure.signal.throwIfAborted();
}

async function manifestOf(assignments: readonly Assignment[], settings: RunSettings): Promise<RunManifest> {
  const tasks = [...new Set(assignments.map(({ task }) => task))].map(async (task) => ({
    id: task.id,
    suite: task.suite,
    pack: task.pack?.name,
    title: task.title,
    digest: await taskDigest(task),
    // A run folder gets published, and how a requirement is tested stays hidden.
    requirements: task.requirements.map((one) => ({ id: one.id, text: statementOf(one) })),
    cluster: task.cluster ?? task.id,
    level: task.level,
    itemClusters: task.itemClusters,
    assessesSafety: testsSafetyInFull(task),
  }));
  const packs = [...new Set(assignments.flatMap(({ task }) => task.pack ?? []))];
  return {
    format: RUN_FORMAT,
    paygymVersion: packageVersion,
    startedAt: new Date().toISOString(),
    settings,
    ...(packs.length > 0 && { packs: packs.map(({ name, source, commit }) => ({ name, source, commit })) }),
    tasks: await Promise.all(tasks),
    attempts: assignments.map(({ attempt }) => attempt),
  };
}
