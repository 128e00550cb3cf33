import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { copyFile, link } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { type FileTree, textFile } from '../../contract/files.js';
import type { Task } from '../../contract/task.js';
import { writeTree } from '../../sandbox/tree-io.js';
import { UsageError } from '../../support/errors.js';
import { assertFolderIsFree, makeNewFolder } from '../../support/new-folder.js';
import { packageRoot, TOOL_FOLDERS } from '../../support/paths.js';
import { buildScriptOf } from './images.js';
import { ARCHIVE_FILE } from './layout.js';
import { folderNameOf } from './task-config.js';
import { type HarborSettings, harborTaskFiles } from './task-files.js';

export const BUILD_SCRIPT = 'build-images.sh';

/** What grading needs of paygym. Only a clone has the lockfile. */
const ARCHIVED = ['package.json', 'package-lock.json', 'LICENSE', 'dist', 'skills', 'stacks', 'suites'];

/** Writes a Harbor dataset: a folder for each task. A task that cannot be exported stops it before anything is written. */
export async function exportHarbor(
  tasks: readonly Task[],
  out: string,
  settings: HarborSettings,
): Promise<void> {
  await assertFolderIsFree(out);
  assertDistinctFolders(tasks);
  const folders = new Map<string, FileTree>();
  for (const task of tasks) folders.set(folderNameOf(task), await harborTaskFiles(task, settings));

  await makeNewFolder(out);
  let archive: string | undefined;
  for (const [name, files] of folders) {
    await writeTree(join(out, name), files);
    const path = resolve(out, name, 'tests', ARCHIVE_FILE);
    await (archive ? share(archive, path) : archivePaygym(path));
    archive ??= path;
  }
  if (settings.images) {
    const script = textFile(buildScriptOf(settings.images, [...folders.keys()]));
    await writeTree(out, new Map([[BUILD_SCRIPT, { ...script, executable: true }]]));
  }
}

function assertDistinctFolders(tasks: readonly Task[]): void {
  for (const task of tasks) {
    const first = tasks.find((other) => folderNameOf(other) === folderNameOf(task));
    if (first === task) continue;
    throw new UsageError(
      `${first?.id} and ${task.id} would both be "${folderNameOf(task)}" in Harbor. Rename one, or export them apart.`,
    );
  }
}

/** Not `npm pack`, which would build again, and leave out the lockfile and every starter's `.gitignore`. */
async function archivePaygym(path: string): Promise<void> {
  const members = ARCHIVED.filter((name) => existsSync(join(packageRoot, name)));
  const excluded = TOOL_FOLDERS.map((name) => `--exclude=${name}`);
  // Without the variable, macOS adds a file of attributes beside each one, and the tasks' digests change.
  const env = { ...process.env, COPYFILE_DISABLE: '1' };
  await promisify(execFile)('tar', ['-czf', path, ...excluded, ...members], { cwd: packageRoot, env });
}

/** Harbor refuses a symbolic link out of a task, but a hard link also keeps one copy on the disk. */
async function share(archive: string, path: string): Promise<void> {
  await link(archive, path).catch(() => copyFile(archive, path));
}
