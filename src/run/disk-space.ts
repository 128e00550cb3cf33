// On a full disk an agent cannot save and an app cannot start, and neither says why. So the disk itself is watched.
import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { codeOf, messageOf, UsageError } from '../support/errors.js';

interface Room {
  mebibytes: number;
  files: number;
}

const LEAST_ROOM: Room = { mebibytes: 16, files: 100 };
/** Far more than a solution needs. */
const AMPLE_ROOM: Room = { mebibytes: 1024, files: 100_000 };
const LOOK_EVERY_MS = 100;

/** Throws when the disk of a folder is as good as full. */
export function assertRoom(folder: string): void {
  const left = lackOf(LEAST_ROOM, folder);
  if (!left) return;
  const choice = folder === tmpdir() ? ', or set TMPDIR to a folder on another disk' : '';
  throw new UsageError(
    `The disk of ${folder} is full: it has room for less than ${left}. Free some space${choice}.`,
  );
}

/** The part of `room` that a folder's disk does not have, in words. */
function lackOf(room: Room, folder: string): string | undefined {
  const { bavail, bsize, blocks, files, ffree } = statfsSync(folder);
  // Some file systems give no totals.
  if (blocks > 0 && bavail * bsize < room.mebibytes * 1024 * 1024) return `${room.mebibytes} MiB`;
  return files > 0 && ffree < room.files ? `${room.files} files` : undefined;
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
  readonly #blamesAttempt: boolean;
  #shortage: unknown;

  /** `isSuspect`: the disk filled during an earlier try of this attempt, and now no other is running. */
  constructor(isSuspect: boolean) {
    this.#blamesAttempt = isSuspect && !lackOf(AMPLE_ROOM, tmpdir());
  }

  wasFull(): boolean {
    this.#look();
    return this.#shortage !== undefined;
  }

  /** Throws if the disk was full, unless that is the attempt's own doing. */
  assertFair(): void {
    if (this.wasFull() && !this.#blamesAttempt) throw this.#shortage;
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
