// Freezing a folder for grading. What is done about one that cannot be taken depends on whose it is.
import type { FileTree } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import { takeSnapshot } from '../grade/workspace.js';
import { type ReadResult, TreeTooLarge } from '../sandbox/tree-io.js';
import { codeOf, UsageError } from '../support/errors.js';
import { printable } from '../support/printable.js';

export interface SolverWork extends ReadResult {
  /** Why the folder counts as empty, if it does. */
  emptyBecause?: string;
}

/** A solver's folder that cannot be taken counts as empty: an error would let a bad solution escape its low score. */
export async function takeSolverWork(directory: string, task: Task): Promise<SolverWork> {
  try {
    return await takeSnapshot(directory, task);
  } catch (error) {
    if (!(error instanceof TreeTooLarge) && codeOf(error) !== 'EACCES') throw error;
    const emptyBecause = error instanceof TreeTooLarge ? error.message : 'its permissions were removed';
    return { files: new Map(), skipped: [], emptyBecause };
  }
}

/** A folder that the user named. One that cannot be taken is refused, since they can put it right. */
export async function readSolution(
  directory: string,
  task: Task,
  announce?: (message: string) => void,
): Promise<FileTree> {
  const { files, skipped } = await takeSnapshot(directory, task).catch((error) =>
    refuseFolder(directory, error),
  );
  for (const entry of skipped) announce?.(`Left out: ${printable(entry)}`);
  return files;
}

/** Throws the error again, with its fix if it has one. */
export function refuseFolder(directory: string, error: unknown): never {
  if (error instanceof TreeTooLarge) {
    throw new UsageError(
      `${directory} is too large to grade: ${error.message}. Move out what the app does not need.`,
    );
  }
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
  throw new UsageError(`${directory} is not a folder. Give the folder that \`paygym start\` wrote.`);
}
