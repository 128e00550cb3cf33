// The part of a pack that a model and a draft may see.
import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { type FileTree, textFile } from '../contract/files.js';
import type { TaskPack } from '../contract/task.js';
import { isRunOrWorkspace } from '../grade/pack-files.js';
import { readTree, TreeTooLarge } from '../sandbox/tree-io.js';
import { UsageError } from '../support/errors.js';
import { gitignoreOf } from '../support/gitignore.js';
import { isWithin } from '../support/paths.js';
import { DRAFTS_FOLDER, RECORD_FILE, stateOf } from './draft.js';
import type { DraftableTask } from './draftable.js';
import { draftFoldersOf, isDraftFolder, readDrafts } from './store.js';

export const TRANSCRIPT_SUFFIX = '.trajectory.json';

const NEVER_SHOWN =
  /^(\.git|node_modules|__pycache__|\.venv|\.npmrc|\.netrc|\.envrc|.*\.env|\.env\..*|.*\.swp)$/i;
/** At the top of a pack, these are the user's settings, tools and results. */
const NOT_OF_THE_PACK = /^(\..*|paygym\.ya?ml|runs)$/i;

/**
 * Leaves out the user's keys, history and results, and every draft but the task's accepted ones. Paths count from
 * the pack's folder, so a file that it imports from outside begins with `..`.
 */
export async function readPackFiles(task: DraftableTask): Promise<FileTree> {
  const { folder: root, imports } = task.pack;
  try {
    const files = new Map((await readTree(root, { exclude: exclusionsFor(task) })).files);
    for (const path of imports.filter((imported) => !files.has(relative(root, imported)))) {
      files.set(relative(root, path), { data: readFileSync(path), executable: false });
    }
    return files;
  } catch (error) {
    if (!(error instanceof TreeTooLarge)) throw error;
    throw new UsageError(
      `${root} is too large to copy into a sandbox: ${error.message}. Give the pack a folder of its own, or name ` +
        'the rest in its .gitignore.',
    );
  }
}

/** Adds an empty record for each draft that was left out, so that a task that names one still loads. */
export function withDraftNames(files: FileTree, { folder: root, taskFolders }: TaskPack): FileTree {
  const records = taskFolders
    .flatMap((taskFolder) => draftFoldersOf(realpathSync(taskFolder)))
    .filter((folder) => isWithin(root, folder))
    .map((folder) => [relative(root, join(folder, RECORD_FILE)), textFile('')] as const);
  return new Map([...records, ...files]);
}

function exclusionsFor(task: DraftableTask): (path: string) => boolean {
  const { folder: root, taskFolders } = task.pack;
  const accepted = readDrafts(task)
    .drafts.filter((draft) => stateOf(draft, task) === 'accepted')
    .map(({ folder }) => folder);
  const isIgnored = gitignoreOf(root, { ignorecase: true });

  function isLeftOut(location: string): boolean {
    const path = relative(root, location);
    const name = basename(location);
    if (NEVER_SHOWN.test(name) || name.endsWith(TRANSCRIPT_SUFFIX)) return true;
    if (path === name && NOT_OF_THE_PACK.test(name)) return true;
    if (isDraftFolder(location) || dirname(location) === join(task.folder, DRAFTS_FOLDER)) {
      return !accepted.includes(location);
    }
    if (isRunOrWorkspace(location)) return true;
    const isNeeded = [...taskFolders, ...task.sources].some((needed) => isWithin(location, needed));
    return !isNeeded && isIgnored(path);
  }

  /** A link could give a file of keys a harmless name. */
  function leadsToLeftOut(location: string): boolean {
    if (!existsSync(location) || !lstatSync(location).isSymbolicLink()) return false;
    const parts = relative(root, realpathSync(location)).split(sep);
    if (parts[0] === '..' || parts[0] === '') return true;
    return parts.some((_part, index) => isLeftOut(join(root, ...parts.slice(0, index + 1))));
  }

  return (path) => isLeftOut(join(root, path)) || leadsToLeftOut(join(root, path));
}
