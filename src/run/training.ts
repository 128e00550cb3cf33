// A task's workspace for a seed, and the reward for a folder. `paygym start` and `paygym grade` share these steps.
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { FileTree } from '../contract/files.js';
import type { Grade } from '../contract/grade.js';
import type { Task } from '../contract/task.js';
import { instructionOf } from '../contract/texts.js';
import type { GradeOptions, Grader } from '../grade/grader.js';
import { ENVIRONMENT_FILE, takeSnapshot, writeWorkspace } from '../grade/workspace.js';
import { announceDefault, defaultSandbox } from '../sandbox/default-kind.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import { environmentScript, linkStack } from '../sandbox/stack-layout.js';
import { prepareStack } from '../sandbox/stacks.js';
import { TreeTooLarge } from '../sandbox/tree-io.js';
import { codeOf, Fault, UsageError } from '../support/errors.js';
import { assertFolderIsFree, makeNewFolder } from '../support/new-folder.js';
import { printable } from '../support/printable.js';

export interface WorkspaceOptions {
  /** Default 0. Grade the folder with the same one. */
  seed?: number;
  /** Writes the solved workspace. */
  reference?: boolean;
  /** Where a host project's install runs. */
  sandbox?: SandboxKind;
  /** Told about a slow step, such as installing the task's stack. */
  announce?(message: string): void;
}

export interface Workspace {
  /** The prompt. A copy is in the folder. */
  instruction: string;
  /** For a stack that needs variables: the path of a shell script that sets them. */
  environmentFile?: string;
}

/** Writes the starter, the instruction and the docs into a new or empty folder, with the task's packages linked in. */
export async function prepareWorkspace(
  task: Task,
  directory: string,
  { seed = 0, reference = false, sandbox, announce }: WorkspaceOptions = {},
): Promise<Workspace> {
  await assertFolderIsFree(directory);
  // The workspace is used on this computer, so only a project's own install command needs a sandbox.
  const installsIn = task.stack?.recipe ? (sandbox ?? (await defaultSandbox())) : 'none';
  announceDefault(installsIn, announce ?? console.error);
  const stack = task.stack && (await prepareStack(task.stack, { sandbox: installsIn, announce }));
  const files = await (reference ? task.reference(seed) : task.starter(seed));
  await makeNewFolder(directory);
  await writeWorkspace(directory, task, seed, files);
  if (stack) await linkStack(stack, directory);

  const instruction = instructionOf(task);
  const script = stack && environmentScript(stack, resolve(directory));
  if (!script) return { instruction };
  const environmentFile = join(directory, ENVIRONMENT_FILE);
  await writeFile(environmentFile, script);
  return { instruction, environmentFile };
}

/**
 * The score of a folder, from 0 to 1. Throws a `Fault` when it could not be graded, because a 0 would punish the
 * solver for a failure of paygym's.
 */
export async function rewardFor(
  task: Task,
  directory: string,
  { grader, ...options }: Pick<GradeOptions, 'seed' | 'layers' | 'signal'> & { grader: Grader },
): Promise<number> {
  let files: FileTree;
  try {
    files = await readSolution(directory, task);
  } catch (error) {
    // As in a run, this is the solver's doing. An error would let a bad solution escape its low reward.
    const isTooLarge = error instanceof UsageError && error.cause instanceof TreeTooLarge;
    if (!isTooLarge && codeOf(error) !== 'EACCES') throw error;
    files = new Map();
  }
  return rewardOf(await grader.grade(task, files, options));
}

export function rewardOf(grade: Grade): number {
  if (grade.outcome === 'graded') return grade.score;
  throw new Fault(grade.fault.kind, `${grade.task} could not be graded: ${grade.fault.detail}`);
}

/** Freezes a folder that the user named. */
export async function readSolution(
  directory: string,
  task: Task,
  announce?: (message: string) => void,
): Promise<FileTree> {
  try {
    const { files, skipped } = await takeSnapshot(directory, task);
    for (const entry of skipped) announce?.(`Left out: ${printable(entry)}`);
    return files;
  } catch (error) {
    if (error instanceof TreeTooLarge) {
      throw new UsageError(
        `${directory} is too large to grade: ${error.message}. Move out what the app does not need.`,
        { cause: error },
      );
    }
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    throw new UsageError(`${directory} is not a folder. Give the folder that \`paygym start\` wrote.`);
  }
}
