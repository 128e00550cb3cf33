// The files that a pack's tasks may depend on. Any code can read any of them, so all count but those known not to.
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { z } from 'zod';
import type { TaskPack } from '../contract/task.js';
import { INSTRUCTION_FILE } from '../contract/texts.js';
import { readTree, TreeTooLarge } from '../sandbox/tree-io.js';
import { UsageError } from '../support/errors.js';
import { gitignoreOf } from '../support/gitignore.js';
import { parseJson } from '../support/json.js';
import { isToolFolder } from '../support/paths.js';
import { decodeText } from '../support/text.js';

export type NamedContent = readonly [name: string, content: Buffer | string];

const LIMITS = { entries: 50_000, bytes: 256 * 1024 ** 2 };
/** What `paygym report` writes into the current folder. */
const REPORT = /^report-\d{4}-\d\d-\d\dT[\d-]+Z\./;
/** In the pack's own folder: results, settings and what describes it. */
const BESIDE_THE_PACK =
  /^(runs|\.github|\.gitignore|\.env(\..*)?|paygym\.ya?ml|(readme|licen[cs]e|changelog)(\.md|\.txt)?)$/i;

const LOCKFILE = 'package-lock.json';
const lockedPackage = z.object({
  version: z.string(),
  integrity: z.string(),
  resolved: z.string(),
  dev: z.boolean(),
});
const lockfileSchema = z.object({ packages: z.record(z.string(), lockedPackage.partial()) });

/** The pack's folder, less what its .gitignore names, and every file that it imports from anywhere. */
export async function readPackFiles(pack: TaskPack): Promise<NamedContent[]> {
  const files = await readFolder(pack.folder, pack, gitignoreOf(pack.folder, { ignorecase: false }));
  for (const path of pack.imports) files.push([relative(pack.folder, path), await readFile(path)]);
  return files;
}

/** What a task names as its sources counts even where git ignores it, and outside the pack's folder. */
export async function readPackSources(sources: readonly string[], pack: TaskPack): Promise<NamedContent[]> {
  const files: NamedContent[] = [];
  for (const source of sources) {
    if ((await stat(source)).isFile()) files.push([basename(source), await readFile(source)]);
    else files.push(...(await readFolder(source, pack, () => false)));
  }
  return files;
}

async function readFolder(
  folder: string,
  pack: TaskPack,
  isIgnored: (path: string) => boolean,
): Promise<NamedContent[]> {
  const exclude = (path: string): boolean => isNoPartOf(pack, join(folder, path)) || isIgnored(path);
  try {
    const { files } = await readTree(folder, { exclude, limits: LIMITS });
    return [...files].flatMap(([path, { data, executable }]): NamedContent[] => {
      if (join(folder, path) === join(pack.folder, LOCKFILE)) return lockedPackagesIn(data);
      return [[executable ? `${path}\0executable` : path, data]];
    });
  } catch (error) {
    if (!(error instanceof TreeTooLarge)) throw error;
    throw new UsageError(
      `${folder} is too large for the pack "${pack.name}": ${error.message}. Give the pack a folder of its own, or name the rest in its .gitignore.`,
    );
  }
}

/** Only those that the pack runs with, so that installing its type checker changes nothing. */
function lockedPackagesIn(lockfile: Buffer): NamedContent[] {
  const locked = lockfileSchema.safeParse(parseJson(decodeText(lockfile))).data;
  if (!locked) return [[LOCKFILE, lockfile]];
  return Object.entries(locked.packages)
    .filter(([path, { dev }]) => path !== '' && !dev)
    .map(([path, { version, integrity, resolved }]) => [
      `${LOCKFILE}\0${path}`,
      // The address of a package with a checksum says only which mirror it came from.
      JSON.stringify([version, integrity ?? resolved]),
    ]);
}

function isNoPartOf({ folder, taskFolders }: TaskPack, path: string): boolean {
  const [parent, name] = [dirname(path), basename(path)];
  if (isToolFolder(name) || name === '.DS_Store' || REPORT.test(name)) return true;
  if (parent === folder && BESIDE_THE_PACK.test(name)) return true;
  if (name === 'drafts' && taskFolders.some((taskFolder) => relative(taskFolder, parent) === '')) return true;
  return isRunOrWorkspace(path);
}

/** True for a folder that `run --out` or `start` wrote. */
export function isRunOrWorkspace(path: string): boolean {
  const holds = (...names: string[]): boolean => names.every((each) => existsSync(join(path, each)));
  return holds('run.json', 'attempts') || holds('.git', INSTRUCTION_FILE);
}
