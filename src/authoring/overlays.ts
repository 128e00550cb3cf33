import { posix } from 'node:path';
import { type FileTree, mergeTrees, type TreeFile } from '../contract/files.js';
import { readTree, TreeTooLarge } from '../sandbox/tree-io.js';
import { codeOf, UsageError } from '../support/errors.js';
import { isToolFolder } from '../support/paths.js';

/** Lists, one a line, the files beneath it that an overlay deletes. */
const REMOVALS_FILE = 'overlay-removes.txt';
/** npm leaves files named .gitignore out of a package. */
const GITIGNORE_ALIAS = 'dot-gitignore';

/** Lays folders over `base`, the first at the bottom. Each holds only the files that differ. */
export async function layOverlays(folders: readonly string[], base: FileTree = new Map()): Promise<FileTree> {
  let stacked = base;
  for (const folder of folders) {
    const files = await readOverlay(folder);
    const beneath = new Map(stacked);
    const removals = files.get(REMOVALS_FILE)?.data.toString().split('\n') ?? [];
    for (const path of removals.map((line) => line.trim()).filter(Boolean)) {
      if (beneath.delete(path)) continue;
      throw new UsageError(
        `${folder}/${REMOVALS_FILE} names ${path}, which is not beneath it. Remove that line.`,
      );
    }
    const own = new Map<string, TreeFile>();
    for (const [path, file] of files) {
      if (path !== REMOVALS_FILE) own.set(unaliased(path), file);
    }
    stacked = mergeTrees(beneath, own);
  }
  return stacked;
}

async function readOverlay(folder: string): Promise<FileTree> {
  try {
    return (await readTree(folder, { exclude: isToolFolder })).files;
  } catch (error) {
    if (error instanceof TreeTooLarge) throw new UsageError(`${folder} is too large: ${error.message}.`);
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    throw new UsageError(`There is no folder ${folder}. Create it, or correct the path.`);
  }
}

function unaliased(path: string): string {
  return posix.basename(path) === GITIGNORE_ALIAS ? posix.join(posix.dirname(path), '.gitignore') : path;
}
