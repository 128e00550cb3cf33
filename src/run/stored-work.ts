import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { FileTree, TreeFile } from '../contract/files.js';
import { readTree, TreeTooLarge } from '../sandbox/tree-io.js';
import { Fault } from '../support/errors.js';
import { readAgentRecord } from './folder-reader.js';
import type { FinishedWork } from './folder-writer.js';
import { readAttemptJson } from './run-files.js';
import { digestOf, SNAPSHOT_INDEX, type SnapshotIndex, snapshotIndexSchema } from './snapshot-index.js';

export type StoredWork = Omit<FinishedWork, 'patch'>;

/** Grading such a snapshot would score something that the agent did not leave. */
export class DamagedSnapshot extends Fault {
  constructor(attemptId: string, cause: string) {
    super(
      'grader',
      `attempts/${attemptId}/snapshot is not as the agent left it: ${cause}. Restore it from a copy, or delete the attempt's folder and resume to run its agent again.`,
    );
  }
}

export function hasFinishedWork(directory: string, attemptId: string): boolean {
  return existsSync(join(directory, 'attempts', attemptId, 'agent.json'));
}

/** Undefined unless the attempt's agent has finished. Throws `DamagedSnapshot`. */
export async function readStoredWork(directory: string, attemptId: string): Promise<StoredWork | undefined> {
  const record = readAgentRecord(directory, attemptId);
  if (!record) return undefined;
  const index = readIndex(directory, attemptId);
  const found = await readSnapshot(directory, attemptId);
  if (index) return { record, snapshot: asIndexed(attemptId, index, found), given: index.given };
  // An older run has no index, so its files are taken as they are.
  if (!found) throw new DamagedSnapshot(attemptId, 'the folder is missing');
  return { record, snapshot: found };
}

function readIndex(directory: string, attemptId: string): SnapshotIndex | undefined {
  if (!existsSync(join(directory, 'attempts', attemptId, SNAPSHOT_INDEX))) return undefined;
  const index = snapshotIndexSchema.safeParse(readAttemptJson(directory, attemptId, SNAPSHOT_INDEX)).data;
  if (!index) throw new DamagedSnapshot(attemptId, `${SNAPSHOT_INDEX} beside it cannot be read`);
  return index;
}

async function readSnapshot(directory: string, attemptId: string): Promise<FileTree | undefined> {
  const folder = join(directory, 'attempts', attemptId, 'snapshot');
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  try {
    return (await readTree(folder)).files;
  } catch (error) {
    throw error instanceof TreeTooLarge ? new DamagedSnapshot(attemptId, error.message) : error;
  }
}

/** Files that were added later, such as a file manager's, are left out. */
function asIndexed(attemptId: string, index: SnapshotIndex, found: FileTree | undefined): FileTree {
  const snapshot = new Map<string, TreeFile>();
  for (const { path, digest, executable = false } of index.files) {
    const data = found?.get(path)?.data;
    if (!data) throw new DamagedSnapshot(attemptId, `${path} is missing`);
    if (digestOf(data) !== digest) throw new DamagedSnapshot(attemptId, `${path} has changed`);
    snapshot.set(path, { data, executable });
  }
  return snapshot;
}
