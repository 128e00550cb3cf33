import { join } from 'node:path';
import { readTree } from '../sandbox/tree-io.js';
import { readAgentRecord } from './folder-reader.js';
import type { FinishedWork } from './folder-writer.js';

export type StoredWork = Omit<FinishedWork, 'patch'>;

/** Undefined unless the attempt's agent has finished. */
export async function readStoredWork(directory: string, attemptId: string): Promise<StoredWork | undefined> {
  const record = readAgentRecord(directory, attemptId);
  if (!record) return undefined;
  const { files } = await readTree(join(directory, 'attempts', attemptId, 'snapshot'));
  return { record, snapshot: files };
}
