// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { basename, dirname, join, posix } from 'node:path';
import { type FileTree, readTree, type TreeFile, withoutCanary } from 'paygym';
import { withThrowawayKey } from './throwaway-key.js';

/** Lists, one a line, the files of the overlays beneath that this one deletes. */
const REMOVALS_FILE = 'overlay-removes.txt';
/** npm leaves files named .gitignore out of a package. */
const GITIGNORE_ALIAS = 'dot-gitignore';

/** Lays folders over each other, the first at the bottom. Each holds only the files that differ. */
export async function stackOverlays(folder: string, names: readonly string[]): Promise<FileTree> {
  const stacked = new Map<string, TreeFile>();
  for (const name of names) {
    const { files } = await readTree(join(folder, name));
    const removals = files.get(REMOVALS_FILE)?.data.toString().split(/\r?\n/).filter(Boolean) ?? [];
    for (const path of removals) {
      if (!stacked.delete(path))
        throw new Error(`${name}/${REMOVALS_FILE} names ${path}, which is not beneath it.`);
    }
    for (const [path, file] of files) {
      if (path === REMOVALS_FILE) continue;
      stacked.set(
        basename(path) === GITIGNORE_ALIAS ? posix.join(dirname(path), '.gitignore') : path,
        withThrowawayKey(file),
      );
    }
  }
  return withoutCanary(stacked);
}
