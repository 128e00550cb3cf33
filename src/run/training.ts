// A task's workspace for a seed, and the reward for a folder. `paygym start` writes the same workspace.
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Grade } from '../contract/grade.js';
import type { Task } from '../contract/task.js';
import { instructionOf } from '../contract/texts.js';
import type { GradeOptions, Grader } from '../grade/grader.js';
import { ENVIRONMENT_FILE, writeWorkspace } from '../grade/workspace.js';
import { announceDefault, defaultSandbox } from '../sandbox/default-kind.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import { environmentScript, linkStack } from '../sandbox/stack-layout.js';
import { prepareStack } from '../sandbox/stacks.js';
import { Fault } from '../support/errors.js';
import { assertFolderIsFree, makeNewFolder } from '../support/new-folder.js';
import { refuseFolder, takeSolverWork } from './solution.js';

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
  const { files } = await takeSolverWork(directory, task).catch((error) => refuseFolder(directory, error));
  return rewardOf(await grader.grade(task, files, options));
}

export function rewardOf(grade: Grade): number {
  if (grade.outcome === 'graded') return grade.score;
  throw new Fault(grade.fault.kind, `${grade.task} could not be graded: ${grade.fault.detail}`);
}
