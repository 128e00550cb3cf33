import { Transcript } from '../agents/transcript.js';
import type { Layer } from '../contract/layers.js';
import { taskDigest } from '../grade/digest.js';
import type { Grader } from '../grade/grader.js';
import { Fault, messageOf } from '../support/errors.js';
import { packageVersion } from '../support/paths.js';
import type { FinishedWork, RunFolderWriter } from './folder-writer.js';
import type { Assignment } from './plan.js';
import type { AttemptResult } from './records.js';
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
  const work = await workWithRetries(assignment, context);

  let result: AttemptResult;
  let log = '';
  if (work instanceof Fault) {
    result = {
      task: task.id,
      taskDigest: await taskDigest(task),
      seed: attempt.seed,
      layers,
      outcome: 'ungraded',
      fault: { kind: work.kind, detail: work.message },
      durationMs: 0,
      attempt,
      work: null,
    };
  } else {
    await folder.saveWork(attempt.id, work);
    const onLog = (text: string): void => {
      log = text;
    };
    const grade = await grader.grade(task, work.snapshot, { seed: attempt.seed, layers, signal, onLog });
    result = { ...grade, attempt, work: work.record };
  }
  await folder.saveGrade(result, log);
  return result;
}

async function workWithRetries(
  assignment: Assignment,
  context: AttemptContext,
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
      // The agent has already retried its model for as long as is useful.
      if (fault.kind !== 'sandbox' || tries === SANDBOX_TRIES) return fault;
      context.notify(`${fault.message}; starting again`);
    } finally {
      await context.folder.saveTrajectory(attempt.id, transcript);
    }
  }
}
