// One attempt on a worker, in a scratch run folder whose files are sent as parcels.
import { z } from 'zod';
import type { Account } from '../../agents/meter.js';
import type { Grader } from '../../grade/grader.js';
import { sandboxBackend } from '../../sandbox/backends.js';
import { messageOf } from '../../support/errors.js';
import { makeScratchFolder, removeFolder } from '../../support/scratch.js';
import { runAttempt } from '../attempt.js';
import { readAgentRecord } from '../folder-reader.js';
import { type FinishedWork, RunFolderWriter } from '../folder-writer.js';
import type { Assignment } from '../plan.js';
import type { AgentRecord, AttemptResult } from '../records.js';
import type { Fit, WorkerSetup } from './fit.js';
import type { Hold } from './hold.js';
import { jsonIn, openParcel, type Parcel, packParcel, packResultAlone, type Stage } from './parcel.js';
import { storeParcel, ungradedResult } from './store.js';

export interface Shift {
  assignment: Assignment;
  /** The parcel of an agent that has finished elsewhere. */
  finishedWork: Buffer | null;
  /** How many workers have gone silent while they held this attempt. */
  workersLost: number;
  fit: Fit;
  hold: Hold;
  grader: Grader;
  account: Account;
  signal: AbortSignal;
}

/** An attempt that takes its workers down with it must not go round the whole fleet, being paid for each time. */
const MAX_WORKERS_LOST = 4;

const trajectorySchema = z.object({ agent: z.object({ version: z.string() }).optional() });

/** Sends the work as soon as it is whole, so that it outlives a worker that dies while grading. */
class SendingWriter extends RunFolderWriter {
  onWork: () => Promise<void> = async () => {};

  override async saveWork(attemptId: string, work: FinishedWork): Promise<void> {
    await super.saveWork(attemptId, work);
    await this.onWork();
  }
}

/** It always sends a result. Without one the job would be added again, and its agent paid again, without end. */
export async function workShift(shift: Shift, setup: WorkerSetup): Promise<AttemptResult> {
  try {
    return await workAndSend(shift, setup);
  } catch (error) {
    const result = failureOf(shift, setup.redact(messageOf(error)));
    await shift.hold.send('grade', await packResultAlone(result, shift.hold.label));
    return result;
  }
}

async function workAndSend(shift: Shift, setup: WorkerSetup): Promise<AttemptResult> {
  const { assignment, hold, signal } = shift;
  const directory = await makeScratchFolder('worker');
  const folder = new SendingWriter(directory, setup.redact);
  const send = async (stage: Stage): Promise<void> =>
    hold.send(stage, await packParcel(directory, stage, hold.label, setup.redact));
  try {
    const result = await attemptIn(folder, shift, setup, () => send('work')).catch((error: unknown) => {
      signal.throwIfAborted();
      const work = readAgentRecord(directory, assignment.attempt.id);
      return folder.saveGrade(failureOf(shift, messageOf(error), work), '');
    });
    await send('grade');
    return result;
  } finally {
    await removeFolder(directory);
  }
}

function failureOf({ assignment, fit }: Shift, cause: string, work?: AgentRecord): AttemptResult {
  const detail = `A worker could not finish this attempt: ${cause}`;
  return ungradedResult(assignment.attempt, fit.offer.manifest, detail, work);
}

async function attemptIn(
  folder: SendingWriter,
  { assignment, finishedWork, workersLost, fit, grader, account, signal }: Shift,
  setup: WorkerSetup,
  sendWork: () => Promise<void>,
): Promise<AttemptResult> {
  const { manifest } = fit.offer;
  const parcel = finishedWork && (await openParcel(finishedWork, 'work', assignment.attempt, manifest));
  if (parcel) await storeParcel(folder, parcel);
  if (workersLost >= MAX_WORKERS_LOST)
    throw new Error(`${workersLost} workers went silent while they had it.`);
  folder.onWork = sendWork;

  const agentVersion = assignment.agent.version && (versionIn(parcel) ?? assignment.agent.version);
  const attempt = { ...assignment.attempt, ...(agentVersion && { agentVersion }) };
  const { layers, limits, shell } = manifest.settings;
  const notify = (message: string): void => setup.announce(`${attempt.id}: ${message}`);
  const backend = sandboxBackend(setup.sandbox);
  return runAttempt(
    { ...assignment, attempt },
    { backend, folder, grader, layers, limits, shell, account, notify, signal },
  );
}

/** That of the agent CLI which did the work, and not of the one beside the grader. */
function versionIn(parcel: Parcel | null): string | undefined {
  return parcel ? jsonIn(parcel.files, 'trajectory.json', trajectorySchema)?.agent?.version : undefined;
}
