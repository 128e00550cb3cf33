import { join, relative } from 'node:path';
import type { FileTree } from '../../contract/files.js';
import type { Task, TaskPack } from '../../contract/task.js';
import { readPackFiles } from '../../grade/pack-files.js';
import { readTree } from '../../sandbox/tree-io.js';
import { UsageError } from '../../support/errors.js';
import { isToolFolder, isWithin } from '../../support/paths.js';

const LIMITS = { entries: 50_000, bytes: 256 * 1024 ** 2 };

/** The files that the task's digest is made from, so no `.env` and no run folder. */
export async function copyOfPack(task: Task, pack: TaskPack): Promise<FileTree> {
  const sources = [...task.sources];
  const stack = task.stack?.directory;
  if (stack && isWithin(pack.folder, stack)) sources.push(stack);
  const outside = [...pack.imports, ...sources].find((path) => !isWithin(pack.folder, path));
  if (outside) {
    throw new UsageError(
      `${task.id} cannot be exported: it uses ${outside}, which is outside its pack. Move that into ${pack.folder}.`,
    );
  }
  // A name may go on after a NUL, with the file's mode or the name of a locked package.
  const named = (await readPackFiles(pack)).map(([name]) => join(pack.folder, name.split('\0')[0] ?? ''));
  const wanted = [...named, ...sources, join(pack.folder, '.gitignore')];
  const exclude = (path: string): boolean => {
    const place = join(pack.folder, path);
    return isToolFolder(path) || !wanted.some((each) => isWithin(each, place) || isWithin(place, each));
  };
  return (await readTree(pack.folder, { exclude, limits: LIMITS })).files;
}

export function entryOf({ folder, entryFile }: TaskPack): string {
  return relative(folder, entryFile);
}
