// On a full disk an agent cannot save and an app cannot start, and neither says why. So the disk itself is watched.
import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { codeOf, messageOf, UsageError } from '../support/errors.js';

const LEAST_FREE_MIB = 16;
const LEAST_FREE_FILES = 100;
const LOOK_EVERY_MS = 100;

/** Throws when the disk of a folder is as good as full. */
export function assertRoom(folder: string): void {
  const { bavail, bsize, blocks, files, ffree } = statfsSync(folder);
  // Some file systems give no totals.
  const lacksBytes = blocks > 0 && bavail * bsize < LEAST_FREE_MIB * 1024 * 1024;
  const lacksFiles = files > 0 && ffree < LEAST_FREE_FILES;
  if (!lacksBytes && !lacksFiles) return;
  const left = lacksBytes ? `${LEAST_FREE_MIB} MiB` : `${LEAST_FREE_FILES} files`;
  const choice = folder === tmpdir() ? ', or set TMPDIR to a folder on another disk' : '';
  throw new UsageError(
    `The disk of ${folder} is full: it has room for less than ${left}. Free some space${choice}.`,
  );
}

/** Puts a write that failed for lack of space in plain words. Any other error is returned as it is. */
export function explainFullDisk(error: unknown, folder: string): unknown {
  if (codeOf(error) !== 'ENOSPC' && codeOf(error) !== 'EDQUOT') return error;
  const path = error instanceof Error && 'path' in error ? String(error.path) : folder;
  return new UsageError(`The disk of ${path} is full (${messageOf(error)}). Free some space.`);
}

/** Remembers whether the temporary folder was ever full since it began, though space may have been freed again. */
export class ScratchWatch {
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MS).unref();
  #shortage: unknown;

  assertNeverFull(): void {
    this.#look();
    if (this.#shortage) throw this.#shortage;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #look(): void {
    try {
      assertRoom(tmpdir());
    } catch (error) {
      this.#shortage ??= error;
    }
  }
}
