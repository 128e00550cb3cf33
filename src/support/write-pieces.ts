// Writing a text that is too large to hold at once.

import { randomUUID } from 'node:crypto';
import { open, rename, rm, writeFile } from 'node:fs/promises';

export type Pieces = Iterable<string> | AsyncIterable<string>;

/** A write for each small piece would take most of the time. */
const BATCH_LENGTH = 32 * 1024;

/** Fails with EEXIST if the file exists. If writing fails, no part of the file is left. */
export async function writeNewFile(path: string, pieces: Pieces): Promise<void> {
  const file = await open(path, 'wx');
  try {
    await writeFile(file, inBatches(pieces));
    await file.sync();
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}

/** The old file stays as it is until the new one is whole. */
export async function replaceFile(path: string, pieces: Pieces): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await writeNewFile(draft, pieces);
  try {
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

async function* inBatches(pieces: Pieces): AsyncGenerator<string> {
  let batch = '';
  for await (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}
