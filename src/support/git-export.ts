import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UsageError } from './errors.js';
import { runGit } from './run-git.js';

export interface ExportLimits {
  /** Files and folders together. */
  entries: number;
  bytes: number;
}

/** The entries of a tree that are not plain files, by path. */
export interface Oddities {
  /** Left out: their files are in another repository. */
  submodules: string[];
  /** Written as links, wherever they lead. */
  links: string[];
}

interface TreeSource {
  repository: string;
  tree: string;
  /** What messages call it. */
  label: string;
  /** Files and folders to leave out. */
  without: readonly string[];
}

interface Entry {
  mode: string;
  object: string;
  size: number;
  path: string;
}

const MODES = { folder: '040000', executable: '100755', link: '120000', submodule: '160000' };

/**
 * Writes a tree's files exactly as they were committed. It reads the objects themselves, because a checkout or an
 * archive would apply filters, line-ending settings and `export-ignore`.
 */
export async function exportTree(
  { repository, tree, label, without }: TreeSource,
  folder: string,
  limits: ExportLimits,
): Promise<Oddities> {
  const listed = await listTree(repository, tree);
  const absent = without.find((unwanted) => !listed.some(({ path }) => path === unwanted));
  if (absent !== undefined)
    throw new UsageError(`${label} has no ${absent} to leave out. Check its spelling.`);
  const entries = listed.filter(
    ({ path }) => !without.some((unwanted) => `${path}/`.startsWith(`${unwanted}/`)),
  );
  assertWritable(entries, label, limits);
  const blobs = entries.filter(({ mode }) => mode !== MODES.folder && mode !== MODES.submodule);
  // Every folder comes first, so that no link can take a folder's place and be written through.
  for (const parent of new Set([folder, ...blobs.map(({ path }) => dirname(join(folder, path)))])) {
    await mkdir(parent, { recursive: true });
  }
  const batch = await runGit(
    repository,
    ['cat-file', '--batch'],
    blobs.map(({ object }) => `${object}\n`).join(''),
  );
  let offset = 0;
  for (const { mode, size, path } of blobs) {
    const start = batch.indexOf('\n', offset) + 1;
    const data = batch.subarray(start, start + size);
    offset = start + size + 1;
    if (mode === MODES.link) await symlink(data, join(folder, path));
    else
      await writeFile(join(folder, path), data, {
        flag: 'wx',
        mode: mode === MODES.executable ? 0o755 : 0o644,
      });
  }
  const pathsOf = (wanted: string): string[] =>
    entries.filter(({ mode }) => mode === wanted).map(({ path }) => path);
  return { submodules: pathsOf(MODES.submodule), links: pathsOf(MODES.link) };
}

async function listTree(repository: string, tree: string): Promise<Entry[]> {
  const listing = await runGit(repository, ['ls-tree', '-r', '-t', '-z', '--long', '--full-tree', tree]);
  return [...listing.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g)].map(
    ([, mode = '', object = '', size, path = '']) => ({ mode, object, size: Number(size) || 0, path }),
  );
}

function assertWritable(entries: readonly Entry[], label: string, limits: ExportLimits): void {
  const unsafe = entries.find(({ path }) => /(^|\/)(\.|\.\.|\.git|)(\/|$)/i.test(path));
  if (unsafe) {
    throw new UsageError(
      `${label} holds the path ${JSON.stringify(unsafe.path)}, which git itself refuses to write.`,
    );
  }
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  if (entries.length <= limits.entries && bytes <= limits.bytes) return;
  const mebibytes = (count: number): number => Math.ceil(count / 1024 ** 2);
  throw new UsageError(
    `${label} is too large: it holds ${entries.length} files and folders and ${mebibytes(bytes)} MiB, and the ` +
      `limits are ${limits.entries} and ${mebibytes(limits.bytes)} MiB. Use a smaller part of the repository.`,
  );
}
