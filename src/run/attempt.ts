import { Transcript } from '../agents/transcript.js';
import { addUsd } from '../agents/usage.js';
import type { Layer } from '../contract/layers.js';
import { taskDigest } from '../grade/digest.js';
import type { Grader } from '../grade/grader.js';
import { Fault, messageOf } from '../support/errors.js';
import { packageVersion } from '../support/paths.js';
import type { FinishedWork, RunFolderWriter } from './folder-writer.js';
import type { Assignment } from './plan.js';
import type { AttemptResult, Spend } from './records.js';
import { readStoredWork } from './stored-work.js';
import { doWork, type WorkContext } from './work.js';

export interface AttemptContext extends WorkContext {
  folder: RunFolderWriter;
  grader: Grader;
  layers: Layer[];
}

const SANDBOX_TRIES = 3;

/** One agent on one task: work, snapshot, grade, store. A fault ends as an ungraded result and stops nothing else. */
export async function runAttempt(assignment: Assignment, context: AttemptContext): Promise<AttemptResult> {
  const { task, attempt } = assignment;
  const { folder, grader, layers, signal } = context;
  const lost: Spend[] = [];
  const stored = await readStoredWork(folder.directory, attempt.id);
  const work = stored ?? (await workAndStore(assignment, context, lost));

  let result: AttemptResult;
  let log = '';
  const screenshots = new Map<string, Buffer>();
  if (work instanceof Fault) {
    result = {
      task: task.id,
      taskDigest: await taskDigest(task),
      ...(task.pack && { pack: task.pack.name }),
      seed: attempt.seed,
      layers,
      outcome: 'ungraded',
      fault: { kind: work.kind, detail: work.message },
      durationMs: 0,
      attempt,
      work: null,
    };
  } else {
    const onLog = (text: string): void => {
      log = text;
    };
    const grade = await grader.grade(task, work.snapshot, {
      seed: attempt.seed,
      layers,
      signal,
      onLog,
      onScreenshot: (itemId, jpeg) => screenshots.set(itemId, jpeg),
    });
    result = { ...grade, attempt, work: work.record };
    // Work that is done is always judged, so the judge is charged but never refused.
    if (grade.judge && wasSpent(grade.judge))
      context.account.charge(grade.judge.costUsd, grade.judge.costUsd ?? 0);
  }
  if (lost.length > 0) result.lostSpend = lost.reduce(addSpend);
  return folder.saveGrade(result, log, screenshots);
}

async function workAndStore(
  assignment: Assignment,
  context: AttemptContext,
  lost: Spend[],
): Promise<FinishedWork | Fault> {
  const work = await workWithRetries(assignment, context, lost);
  if (!(work instanceof Fault)) await context.folder.saveWork(assignment.attempt.id, work);
  return work;
}

/** Adds what each try that ended in a fault had spent to `lost`. */
async function workWithRetries(
  assignment: Assignment,
  context: AttemptContext,
  lost: Spend[],
): Promise<FinishedWork | Fault> {
  const { agent, attempt } = assignment;
  for (let tries = 1; ; tries++) {
    const header = {
      sessionId: attempt.id,
      agentName: agent.name,
      agentVersion: agent.version ?? packageVersion,
      model: agent.model,
    };
    const transcript = new Transcript(header);
    try {
      return await doWork(assignment, transcript, context);
    } catch (error) {
      context.signal.throwIfAborted();
      const fault = error instanceof Fault ? error : new Fault('grader', messageOf(error), { cause: error });
      const spend = transcript.spend();
      if (wasSpent(spend)) lost.push(spend);
      // The agent has already retried its model for as long as is useful.
      if (fault.kind !== 'sandbox' || tries === SANDBOX_TRIES) return fault;
      context.notify(`${fault.message}; starting again`);
    } finally {
      await context.folder.saveTrajectory(attempt.id, transcript);
    }
  }
}

function wasSpent({ usage, unmetered }: Spend): boolean {
  return usage !== null || unmetered === true;
}

function addSpend(first: Spend, second: Spend): Spend {
  if (first.unmetered && second.unmetered) return first;
  const usage = {
    inputTokens: (first.usage?.inputTokens ?? 0) + (second.usage?.inputTokens ?? 0),
    outputTokens: (first.usage?.outputTokens ?? 0) + (second.usage?.outputTokens ?? 0),
  };
  if (first.costUsd === undefined || second.costUsd === undefined) return { usage };
  return { usage, costUsd: addUsd(first.costUsd, second.costUsd) };
}
