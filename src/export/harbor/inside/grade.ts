// The verifier. Whatever it throws leaves no reward file, which Harbor reports as an error and not as a zero.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileTree } from '../../../contract/files.js';
import type { Task } from '../../../contract/task.js';
import { Grader } from '../../../grade/grader.js';
import { takeSnapshot } from '../../../grade/workspace.js';
import { TreeTooLarge } from '../../../sandbox/tree-io.js';
import { Fault, messageOf } from '../../../support/errors.js';
import { packageRoot } from '../../../support/paths.js';
import { TESTS_FOLDER, VERIFIER_LOGS, WORKSPACE } from '../layout.js';
import { loadExportedTask } from './exported-task.js';
import { otherUserBackend } from './other-user.js';

/** The agent cannot remove the folder itself, so a missing one is the harness's fault, and throws. */
async function readWorkspace(task: Task): Promise<FileTree> {
  try {
    return (await takeSnapshot(WORKSPACE, task)).files;
  } catch (error) {
    if (!(error instanceof TreeTooLarge)) throw error;
    console.log(`The workspace is graded as empty, because ${error.message}.`);
    return new Map();
  }
}

function writeLog(name: string, text: string): Promise<void> {
  return writeFile(join(VERIFIER_LOGS, name), text, { flag: 'wx' });
}

async function gradeWorkspace(): Promise<void> {
  const backend = otherUserBackend([VERIFIER_LOGS, TESTS_FOLDER, packageRoot]);
  const problem = await backend.problem();
  if (problem) throw new Fault('sandbox', problem);
  const { task, settings } = await loadExportedTask();
  const files = await readWorkspace(task);

  const grader = new Grader({ sandbox: backend.kind, backend });
  const logs: string[] = [];
  const options = { seed: settings.seed, onLog: (log: string) => logs.push(log) };
  const grade = await grader.grade(task, files, options).finally(() => grader.close());
  await writeLog('solution.log', logs.join(''));
  await writeLog('grade.json', `${JSON.stringify(grade, null, 2)}\n`);
  if (grade.outcome === 'ungraded') throw new Fault(grade.fault.kind, grade.fault.detail);

  // Readers differ on which of the two wins.
  await writeLog('reward.json', `${JSON.stringify({ reward: grade.score })}\n`);
  await writeLog('reward.txt', `${grade.score}\n`);
  console.log(`${task.id}: reward ${grade.score}. grade.json has the evidence.`);
}

try {
  await gradeWorkspace();
} catch (error) {
  console.error(`Ungraded, so there is no reward: ${messageOf(error)}`);
  process.exitCode = 1;
}
// A process that graded code left behind may still hold one of our pipes open.
process.exit();
