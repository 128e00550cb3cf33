import type { Account } from '../agents/meter.js';
import { Transcript } from '../agents/transcript.js';
import type { Layer } from '../contract/layers.js';
import { taskDigest } from '../grade/digest.js';
import type { Grader } from '../grade/grader.js';
import { backendAfter } from '../sandbox/losses.js';
import { Fault, messageOf } from '../support/errors.js';
import { packageVersion } from '../support/paths.js';
import { clearDiskMark, setDiskMark } from './disk-mark.js';
import { assertRoom, ScratchWatch } from './disk-space.js';
import { readAgentRecord } from './folder-reader.js';
import type { FinishedWork, RunFolderWriter } from './folder-writer.js';
import type { Assignment } from './plan.js';
import type { AgentRecord, AttemptResult } from './records.js';
import { changedParts } from './snapshot-index.js';
import { SpendLog, wasSpent } from './spend-log.js';
import { DamagedSnapshot, readStoredWork, type StoredWork } from './stored-work.js';
import { doWork, type WorkContext } from './work.js';

export interface AttemptContext extends WorkContext {
  folder: RunFolderWriter;
  grader: Grader;
  layers: Layer[];
  /** It has a disk mark, and no other attempt is running. */
  isDiskSuspect?: boolean;
}

interface Underway extends AttemptContext {
  spending: SpendLog;
  scratch: ScratchWatch;
}

const SANDBOX_TRIES = 3;
const FILLED_DISK = 'The attempt filled the disk, though it ran alone and had ample room.';

/**
 * One agent on one task: work, snapshot, grade, store. A fault ends as an ungraded result and stops nothing else.
 * A full disk throws, and leaves no result.
 */
export async function runAttempt(assignment: Assignment, context: AttemptContext): Promise<AttemptResult> {
  const { directory } = context.folder;
  const { id } = assignment.attempt;
  const spending = new SpendLog(directory, id);
  const scratch = new ScratchWatch(context.isDiskSuspect ?? false);
  const underway = { ...context, spending, scratch, account: logging(context.account, spending) };
  try {
    scratch.assertFair();
    const work = (await earlierWork(assignment, directory)) ?? (await workWithRetries(assignment, underway));
    if (work instanceof Fault) return await storeFault(assignment, work, underway);
    const result = await gradeAndStore(assignment, work, underway);
    clearDiskMark(directory, id);
    return result;
  } finally {
    if (scratch.wasFull()) setDiskMark(directory, id);
    scratch.stop();
  }
}

function logging(account: Account, spending: SpendLog): Account {
  return {
    prices: account.prices,
    assertFunds: () => account.assertFunds(),
    charge(costUsd, countedUsd) {
      spending.count(countedUsd);
      account.charge(costUsd, countedUsd);
    },
  };
}

async function earlierWork(
  { task, attempt }: Assignment,
  directory: string,
): Promise<StoredWork | Fault | undefined> {
  try {
    const work = await readStoredWork(directory, attempt.id);
    const changed = work?.given ? await changedParts(work.given, task, attempt.seed) : [];
    if (changed.length > 0)
      work?.record.flags.push(`The agent was given an earlier version of the ${changed.join(' and the ')}.`);
    return work;
  } catch (error) {
    if (error instanceof DamagedSnapshot) return error;
    throw error;
  }
}

async function workWithRetries(assignment: Assignment, context: Underway): Promise<StoredWork | Fault> {
  const { agent, attempt } = assignment;
  const { folder, spending, scratch } = context;
  const header = {
    sessionId: attempt.id,
    agentName: agent.name,
    agentVersion: agent.version ?? packageVersion,
    model: agent.model,
  };
  const faults: Fault[] = [];
  for (let tries = 1; ; tries++) {
    assertRoom(folder.directory);
    await folder.setAsideTry(attempt.id);
    const transcript = new Transcript(header);
    spending.beginTry(() => transcript.spend());
    const backend = backendAfter(faults, context.backend);
    let isStoring = false;
    const store = async (work: FinishedWork): Promise<void> => {
      isStoring = true;
      await folder.saveTrajectory(attempt.id, transcript);
      await folder.saveWork(attempt.id, work);
    };
    try {
      const work = await doWork(assignment, transcript, { ...context, backend }, async (finished) => {
        if (!scratch.wasFull()) await store(finished);
      });
      if (isStoring) return work;
      // There may be room for it only now that its workspace is gone.
      scratch.assertFair();
      work.record.flags.push(FILLED_DISK);
      await store(work);
      return work;
    } catch (error) {
      if (isStoring) throw error;
      spending.loseTry();
      await folder.saveTrajectory(attempt.id, transcript);
      context.signal.throwIfAborted();
      scratch.assertFair();
      const fault = error instanceof Fault ? error : new Fault('grader', messageOf(error), { cause: error });
      // The agent has already retried its model for as long as is useful.
      if (fault.kind !== 'sandbox' || tries === SANDBOX_TRIES) return fault;
      faults.push(fault);
      context.notify(`${fault.message}; starting again`);
    }
  }
}

async function gradeAndStore(
  { task, attempt }: Assignment,
  work: StoredWork,
  { folder, grader, layers, signal, account, spending, scratch }: Underway,
): Promise<AttemptResult> {
  let log = '';
  const screenshots = new Map<string, Buffer>();
  const grade = await grader.grade(task, work.snapshot, {
    seed: attempt.seed,
    layers,
    signal,
    onLog(text) {
      log = text;
    },
    onScreenshot: (itemId, jpeg) => screenshots.set(itemId, jpeg),
  });
  // Work that is done is always judged, so the judge is charged but never refused.
  if (grade.judge && wasSpent(grade.judge)) account.charge(grade.judge.costUsd, grade.judge.costUsd ?? 0);
  // Ctrl-C reaches the app's processes too, and what it made fail is no verdict.
  signal.throwIfAborted();
  scratch.assertFair();
  if (scratch.wasFull() && !work.record.flags.includes(FILLED_DISK)) work.record.flags.push(FILLED_DISK);
  return folder.saveGrade({ ...grade, ...ownerOf(attempt, work.record, spending) }, log, screenshots);
}

async function storeFault(
  { task, attempt }: Assignment,
  fault: Fault,
  { folder, layers, spending }: Underway,
): Promise<AttemptResult> {
  const result: AttemptResult = {
    task: task.id,
    taskDigest: await taskDigest(task),
    ...(task.pack && { pack: task.pack.name }),
    seed: attempt.seed,
    layers,
    outcome: 'ungraded',
    fault: { kind: fault.kind, detail: fault.message },
    durationMs: 0,
    ...ownerOf(attempt, readAgentRecord(folder.directory, attempt.id) ?? null, spending),
  };
  return folder.saveGrade(result, '');
}

function ownerOf(
  attempt: Assignment['attempt'],
  work: AgentRecord | null,
  { lost }: SpendLog,
): Pick<AttemptResult, 'attempt' | 'work' | 'lostSpend'> {
  return { attempt, work, ...(lost && { lostSpend: lost }) };
}
