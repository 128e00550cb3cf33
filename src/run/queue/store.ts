// Puts parcels into a run's folder.
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { type FileTree, filterTree } from '../../contract/files.js';
import { DISK_MARK, setDiskMark } from '../disk-mark.js';
import { readAgentRecord, readResult } from '../folder-reader.js';
import type { RunFolderWriter } from '../folder-writer.js';
import type { AgentRecord, AttemptResult, PlannedAttempt, RunManifest } from '../records.js';
import { SpendLog } from '../spend-log.js';
import type { Parcel } from './parcel.js';

/** Storing a parcel twice changes nothing. Returns its result, if it has one. */
export async function storeParcel(
  folder: RunFolderWriter,
  parcel: Parcel,
): Promise<AttemptResult | undefined> {
  const { attemptId, files, work, result } = parcel;
  const storedWork = readAgentRecord(folder.directory, attemptId);
  // Where two workers made one attempt, the work that is kept is the work that was graded.
  const replacesWork = result?.outcome === 'graded' && !isDeepStrictEqual(work, storedWork);
  if (result && isDeepStrictEqual(readResult(folder.directory, attemptId), result)) return result;
  const spending = new SpendLog(folder.directory, attemptId);
  if (!storedWork || replacesWork) await storeWork(folder, parcel);
  if (!result) return undefined;
  // The log has already counted the work that was stored before.
  const newUsd = parcel.countedUsd - (storedWork && !replacesWork ? (storedWork.costUsd ?? 0) : 0);
  if (parcel.countedUsd > 0 || work?.usage) spending.count(Math.max(newUsd, 0));
  if (result.lostSpend) spending.lose(result.lostSpend);
  const whole = spending.lost ? { ...result, lostSpend: spending.lost } : result;
  if (files.has(DISK_MARK)) setDiskMark(folder.directory, attemptId);

  const screenshots = new Map<string, Buffer>();
  for (const { id, screenshot } of result.outcome === 'graded' ? result.items : []) {
    const file = screenshot === undefined ? undefined : files.get(screenshot);
    if (file) screenshots.set(id, file.data);
  }
  return folder.saveGrade(whole, textOf(files, 'grades/1.log'), screenshots);
}

/** For an attempt that the queue could not see through. `resume` tries it again. */
export function ungradedResult(
  attempt: PlannedAttempt,
  { tasks, settings }: RunManifest,
  detail: string,
  work: AgentRecord | undefined,
): AttemptResult {
  const task = tasks.find(({ id }) => id === attempt.task);
  return {
    task: attempt.task,
    taskDigest: task?.digest ?? '',
    ...(task?.pack && { pack: task.pack }),
    seed: attempt.seed,
    layers: settings.layers,
    outcome: 'ungraded',
    fault: { kind: 'grader', detail },
    durationMs: 0,
    attempt,
    work: work ?? null,
  };
}

async function storeWork(folder: RunFolderWriter, { attemptId, files, work, given }: Parcel): Promise<void> {
  const attemptFolder = join(folder.directory, 'attempts', attemptId);
  await rm(join(attemptFolder, 'agent.json'), { force: true });
  await folder.setAsideTry(attemptId);
  for (const [path, { data }] of filterTree(files, (path) => /^(trajectory|screenshots)/.test(path))) {
    await mkdir(dirname(join(attemptFolder, path)), { recursive: true });
    await writeFileAtomic(join(attemptFolder, path), data);
  }
  if (!work) return;
  const prefix = 'snapshot/';
  const inSnapshot = [...filterTree(files, (path) => path.startsWith(prefix))];
  const snapshot = new Map(inSnapshot.map(([path, file]) => [path.slice(prefix.length), file]));
  await folder.saveWork(attemptId, { record: work, snapshot, given, patch: textOf(files, 'patch.diff') });
}

function textOf(files: FileTree, path: string): string {
  return files.get(path)?.data.toString() ?? '';
}
