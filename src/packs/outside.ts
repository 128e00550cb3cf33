// Loads a pack that did not come with paygym, and so takes nothing about it on trust but its intentions.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { inconsistenciesOf } from '../contract/consistency.js';
import { testsSafetyInFull } from '../contract/score.js';
import type { Pack, Task, TaskPack } from '../contract/task.js';
import { assertImportsNoDraft, withAcceptedDrafts } from '../drafts/accepted.js';
import { hideFromSandboxes } from '../sandbox/private-folders.js';
import { BUILT_IN_SUITES } from './built-in.js';
import { loadingError, packError } from './errors.js';
import { guardTask } from './guard.js';
import { inspectImports } from './inspect.js';
import type { LoadedPack } from './load.js';
import type { PackLocation } from './locate.js';
import { importPackFile } from './modules.js';
import { shapeProblems } from './shape.js';

export async function loadOutsidePack(
  location: PackLocation,
  announce: (message: string) => void,
): Promise<LoadedPack> {
  const { entryFile } = location;
  const folder = dirname(entryFile);
  const code = { ...location, folder, imports: await inspectImports(entryFile) };
  assertImportsNoDraft(code);
  const exports = await importPackFile(entryFile).catch((error: unknown) => {
    throw loadingError(code, error);
  });
  const written = packIn(exports, entryFile);
  const taskFolders = written.tasks.flatMap((task) => task.folder ?? []);
  const skillFolders = (written.skills ?? []).map((skill) => resolve(folder, skill));
  const pack: TaskPack = { ...code, name: written.name, taskFolders, skillFolders };

  const tasks: Task[] = [];
  for (const task of written.tasks) tasks.push(await prepareTask(task, pack, announce));
  const skills = (written.skills ?? []).map((skill) => existing(skill, 'The skill', pack));
  hideFromSandboxes([
    folder,
    ...taskFolders,
    ...pack.imports.map(dirname),
    ...tasks.flatMap(({ sources }) => sources),
  ]);
  return { name: pack.name, entryFile, tasks, skills };
}

function packIn(exports: Record<string, unknown>, file: string): Pack {
  const form = 'A pack ends with `export default { name, tasks }`';
  if (!Object.hasOwn(exports, 'default')) throw packError({ file }, `It has no default export. ${form}.`);
  const problems = shapeProblems(exports.default);
  if (problems.length === 0) return exports.default as Pack;
  throw packError({ file }, `${problems.join('; ')}. ${form}, and defineTask() makes each task.`);
}

async function prepareTask(
  written: Task,
  pack: TaskPack,
  announce: (message: string) => void,
): Promise<Task> {
  const { id, folder, stack, suite } = written;
  const place = { file: pack.entryFile };
  if (BUILT_IN_SUITES.includes(suite)) {
    throw packError(
      place,
      `${id} is in the suite "${suite}", so its scores would be mixed with paygym's own. Give it another "suite".`,
    );
  }
  if (folder) existing(folder, `The folder of ${id}`, pack);
  if (stack && !stack.recipe) existing(stack.directory, `The stack of ${id}`, pack);
  const sources = written.sources.map((source) => existing(source, `The source of ${id}`, pack));
  const task = await withAcceptedDrafts({ ...written, sources, pack }, announce);

  const problems = inconsistenciesOf(task);
  if (problems.length > 0) throw packError(place, `In ${id}, ${problems.join('; ')}. Correct the task.`);
  return guardTask({ ...task, assessesSafety: testsSafetyInFull(task) }, pack);
}

/** A relative path counts from the pack's folder. */
function existing(path: string, what: string, { folder, entryFile }: TaskPack): string {
  const absolute = resolve(folder, path);
  if (existsSync(absolute)) return absolute;
  throw packError(
    { file: entryFile },
    `${what}, ${absolute}, does not exist. Create it, or correct the path.`,
  );
}
