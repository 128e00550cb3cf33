import { constants } from 'node:fs';
import { chmod, mkdir, open, opendir, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { FileTree, TreeFile } from '../contract/files.js';
import { codeOf } from '../support/errors.js';
import { isWithin } from '../support/paths.js';
import { clip } from '../support/text.js';

export interface TreeLimits {
  /** Files and folders together. */
  entries: number;
  bytes: number;
}

export const DEFAULT_TREE_LIMITS: TreeLimits = { entries: 10_000, bytes: 64 * 1024 * 1024 };

/** A longer path could be read here, and yet be too long for the folder that it is written to. */
const MAX_PATH_BYTES = 512;

export class TreeTooLarge extends Error {
  override readonly name = 'TreeTooLarge';
}

export interface ReadOptions {
  /** Paths for which this is true are neither read nor entered. */
  exclude?: (path: string) => boolean;
  limits?: TreeLimits;
}

export interface ReadResult {
  files: FileTree;
  /** What could not be taken, each with the reason. */
  skipped: string[];
}

export async function writeTree(directory: string, tree: FileTree): Promise<void> {
  const folders = new Set([...tree.keys()].map((path) => dirname(join(directory, path))));
  for (const folder of [directory, ...folders]) await mkdir(folder, { recursive: true });
  for (const [path, file] of tree) {
    await writeFile(join(directory, path), file.data);
    if (file.executable) await chmod(join(directory, path), 0o755);
  }
}

/**
 * Reads a folder that nobody trusts. A link is followed only to a place inside the folder, special files are
 * left out, and nothing is run. Throws `TreeTooLarge` as soon as a limit is passed.
 */
export async function readTree(directory: string, options: ReadOptions = {}): Promise<ReadResult> {
  const root = await realpath(directory);
  const limits = options.limits ?? DEFAULT_TREE_LIMITS;
  const files = new Map<string, TreeFile>();
  const skipped: string[] = [];
  let entries = 0;
  let bytes = 0;

  async function readFolder(folder: string, prefix: string, ancestors: readonly string[]): Promise<void> {
    for await (const entry of await opendir(folder)) {
      const path = prefix + entry.name;
      if (options.exclude?.(path)) continue;
      entries += 1;
      if (entries > limits.entries)
        throw new TreeTooLarge(`it holds more than ${limits.entries} files and folders`);
      try {
        await readEntry(join(folder, entry.name), path, [...ancestors, folder]);
      } catch (error) {
        if (!UNREADABLE.has(codeOf(error) ?? '')) throw error;
        skipped.push(`${path} (cannot be read: ${codeOf(error)})`);
      }
    }
  }

  async function readEntry(location: string, path: string, ancestors: readonly string[]): Promise<void> {
    if (Buffer.byteLength(path) > MAX_PATH_BYTES)
      return void skipped.push(`${clip(path, 60)} (too long a path)`);
    const target = await realpath(location);
    if (!isWithin(root, target)) return void skipped.push(`${path} (a link out of the folder)`);
    if (ancestors.includes(target)) return void skipped.push(`${path} (a link to its own parent)`);
    const status = await stat(target);
    if (status.isDirectory()) return readFolder(target, `${path}/`, ancestors);
    if (!status.isFile()) return void skipped.push(`${path} (not a regular file)`);
    bytes += status.size;
    if (bytes > limits.bytes) throw new TreeTooLarge(`it holds more than ${limits.bytes / 1024 / 1024} MiB`);
    files.set(path, { data: await readWithoutFollowing(target), executable: (status.mode & 0o100) !== 0 });
  }

  await readFolder(root, '', []);
  const sorted = [...files].sort(([left], [right]) => (left < right ? -1 : 1));
  return { files: new Map(sorted), skipped: skipped.sort() };
}

const UNREADABLE = new Set(['EACCES', 'EPERM', 'ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']);

async function readWithoutFollowing(path: string): Promise<Buffer> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return await file.readFile();
  } finally {
    await file.close();
  }
}
