import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Research, Task } from '../../contract/task.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { readTree, writeTree } from '../../sandbox/tree-io.js';
import { UsageError } from '../../support/errors.js';
import { makeNewFolder } from '../../support/new-folder.js';
import { isToolFolder, packageRoot } from '../../support/paths.js';

const TEMPLATE_FOLDER = join(packageRoot, 'templates/verifiers');
const SETTINGS_FILE = 'paygym_api/settings.json';

/** The name that `vf-eval` takes. It is the package's name in the template. */
export const TASKSET_ID = 'paygym-api';

/** Throws unless the task is solved by submitting one file, since the environment offers no shell. */
export function researchOf(task: Task): Research {
  if (task.research) return task.research;
  throw new UsageError(
    `${task.id} needs a shell, and the verifiers environment offers none. Choose tasks of the api suite, ` +
      'or use `paygym export harbor`.',
  );
}

/** Writes the Python package. It holds no docs, checks or answers: it asks this installation of paygym for all. */
export async function writeEnvironment(
  directory: string,
  tasks: readonly Task[],
  sandbox: SandboxKind,
): Promise<void> {
  for (const task of tasks) researchOf(task);
  const template = await readTree(TEMPLATE_FOLDER, { exclude: isToolFolder });
  await makeNewFolder(directory);
  await writeTree(directory, template.files);
  const settings = { root: packageRoot, sandbox, tasks: tasks.map(({ id }) => id) };
  await writeFile(join(directory, SETTINGS_FILE), `${JSON.stringify(settings, null, 2)}\n`);
}
