import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { type FileTree, mergeTrees, prefixTree, textFile } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import { DOCS_FOLDER, INSTRUCTION_FILE, instructionOf } from '../contract/texts.js';
import { type ReadResult, readTree, writeTree } from '../sandbox/tree-io.js';
import { codeOf, UsageError } from '../support/errors.js';
import { matchesPaths } from '../support/path-patterns.js';
import { isToolFolder, TOOL_FOLDERS } from '../support/paths.js';

/** In a folder that `paygym start` wrote, the script that sets the variables of the stack's recipe. */
export const ENVIRONMENT_FILE = '.paygym-env';

function generatedPaths(task: Pick<Task, 'stack'> | undefined): string[] {
  const recipe = task?.stack?.recipe;
  return recipe ? [...recipe.generated, ENVIRONMENT_FILE] : [];
}

/** Writes `files` with the instruction and the docs, as a git repository of one commit. */
export async function writeWorkspace(
  directory: string,
  task: Task,
  seed: number,
  files: FileTree,
): Promise<void> {
  const instruction = new Map([[INSTRUCTION_FILE, textFile(instructionOf(task))]]);
  await writeTree(directory, mergeTrees(files, instruction, prefixTree(DOCS_FOLDER, await task.docs(seed))));
  await git(directory, 'init', '--quiet', '--template=', '--initial-branch=main');
  // A real project may commit files that its own .gitignore names.
  await git(directory, 'add', '--all', '--force');
  await git(directory, 'commit', '--quiet', '--message', 'Initial commit');
  const ignored = [...TOOL_FOLDERS, ...generatedPaths(task).map((path) => `/${path}`)];
  await writeTree(directory, new Map([['.git/info/exclude', textFile(ignored.join('\n'))]]));
}

/**
 * Freezes a solution, without what `task` installs or builds. Nothing in it is run, and git is never asked, so its
 * hooks and its config have no say.
 */
export function takeSnapshot(directory: string, task?: Pick<Task, 'stack'>): Promise<ReadResult> {
  const isGenerated = matchesPaths(generatedPaths(task));
  return readTree(directory, {
    exclude: (path) =>
      path === INSTRUCTION_FILE || path === DOCS_FOLDER || isGenerated(path) || isToolFolder(path),
  });
}

async function git(directory: string, ...args: string[]): Promise<void> {
  const identity = ['-c', 'user.name=paygym', '-c', 'user.email=paygym@example.com'];
  // A large project would otherwise start a repacking that outlives the command, and warn about every file.
  const quiet = ['-c', 'gc.auto=0', '-c', 'core.safecrlf=false'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  try {
    await promisify(execFile)('git', [...identity, ...quiet, ...args], { cwd: directory, env });
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new UsageError('git is not installed, and a workspace needs it. Run `sudo apt-get install git`.');
  }
}
