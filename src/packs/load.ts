import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { inconsistenciesOf } from '../contract/consistency.js';
import type { Pack } from '../contract/task.js';
import { UsageError } from '../support/errors.js';
import { importPackFile } from './modules.js';

const ENTRY_FILE = 'pack.ts';

/** `source` is a pack's folder or its entry file. */
export async function loadPack(source: string): Promise<Pack> {
  const entryFile = resolve((await stat(source)).isDirectory() ? join(source, ENTRY_FILE) : source);
  const pack = (await importPackFile(entryFile)).default as Pack;
  for (const task of pack.tasks) {
    const problems = inconsistenciesOf(task);
    if (problems.length > 0) throw new UsageError(`${entryFile}: in ${task.id}, ${problems.join('; ')}.`);
  }
  return pack;
}
