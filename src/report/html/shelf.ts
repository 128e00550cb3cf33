import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface ShelfPlace {
  start: number;
  length: number;
}

/**
 * Keeps bytes on the disk for later, so that they take no memory. It only saves work, so trouble with the disk is no
 * error: the shelf just takes nothing more.
 */
export class Shelf {
  readonly #file = openNamelessFile();
  #roomBytes: number;
  #usedBytes = 0;

  constructor(roomBytes: number) {
    this.#roomBytes = roomBytes;
  }

  get hasRoom(): boolean {
    return this.#file !== undefined && this.#usedBytes < this.#roomBytes;
  }

  /** Undefined when the bytes were not kept. */
  put(bytes: Buffer): ShelfPlace | undefined {
    const place = { start: this.#usedBytes, length: bytes.length };
    if (!this.hasRoom || !this.#transfer(writeSync, bytes, place)) {
      this.#roomBytes = 0;
      return undefined;
    }
    this.#usedBytes += bytes.length;
    return place;
  }

  get(place: ShelfPlace): Buffer | undefined {
    const bytes = Buffer.alloc(place.length);
    return this.#transfer(readSync, bytes, place) ? bytes : undefined;
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
  }

  /** Whether all of the bytes were moved. */
  #transfer(move: Transfer, bytes: Buffer, { start, length }: ShelfPlace): boolean {
    try {
      return this.#file !== undefined && move(this.#file, bytes, 0, length, start) === length;
    } catch {
      return false;
    }
  }
}

type Transfer = (file: number, bytes: Buffer, offset: number, length: number, position: number) => number;

/** Without a name, it goes with the process, however that ends. */
function openNamelessFile(): number | undefined {
  const path = join(tmpdir(), `paygym-shelf-${randomUUID()}`);
  try {
    const file = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return file;
  } catch {
    return undefined;
  }
}
