import { join } from 'node:path';
import { packageRoot } from '../support/paths.js';

/** Each is a pack, and the suite of its tasks. */
export const BUILT_IN_SUITES: readonly string[] = ['integration', 'api', 'checkout'];

export function builtInPack(suite: string): string {
  return join(packageRoot, 'dist/suites', suite, 'pack.js');
}

export const BUILT_IN_PACKS: readonly string[] = BUILT_IN_SUITES.map(builtInPack);

/** The compiled entry file, when `entryFile` is that of one of paygym's own packs, compiled or not. */
export function builtInEntry(entryFile: string): string | undefined {
  const asSource = BUILT_IN_SUITES.findIndex(
    (name) => entryFile === join(packageRoot, 'suites', name, 'pack.ts'),
  );
  return BUILT_IN_PACKS[asSource] ?? BUILT_IN_PACKS.find((compiled) => compiled === entryFile);
}
