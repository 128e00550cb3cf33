import { open } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { type FileTree, foldersOf } from '../contract/files.js';
import { writeTree } from '../sandbox/tree-io.js';
import { codeOf } from '../support/errors.js';

const FLUSHES_AT_ONCE = 16;
/** What file systems answer that cannot flush a folder. */
const UNSUPPORTED = ['EINVAL', 'EISDIR', 'ENOTSUP', 'EPERM'];

/** Once this resolves, the files survive a power cut. */
export async function writeTreeDurably(directory: string, tree: FileTree): Promise<void> {
  await writeTree(directory, tree);
  const files = [...tree.keys()];
  const paths = new Set([...files, ...files.flatMap(foldersOf), '.']);
  await pLimit(FLUSHES_AT_ONCE).map([...paths], (path) => flush(join(directory, path)));
}

/** Puts a file's content, or a folder's list of names, on the disk. */
export async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r');
  try {
    await handle.sync();
  } catch (error) {
    if (!UNSUPPORTED.includes(codeOf(error) ?? '')) throw error;
  } finally {
    await handle.close();
  }
}
