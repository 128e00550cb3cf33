import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import picomatch from 'picomatch';
import { inconsistenciesOf } from '../contract/consistency.js';
import type { Pack, Task } from '../contract/task.js';
import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { packageRoot } from '../support/paths.js';

const BUILT_IN_PACKS = ['integration', 'api', 'checkout'];
const LIST_HINT = '`paygym list` shows them all.';

async function loadPack(entryFile: string): Promise<readonly Task[]> {
  const { default: pack }: { default: Pack } = await import(pathToFileURL(entryFile).href);
  for (const task of pack.tasks) {
    const problems = inconsistenciesOf(task);
    if (problems.length > 0) throw new UsageError(`${entryFile}: in ${task.id}, ${problems.join('; ')}.`);
  }
  return pack.tasks;
}

async function allTasks(): Promise<Task[]> {
  const entries = BUILT_IN_PACKS.map((name) => join(packageRoot, 'dist/suites', name, 'pack.js'));
  return (await Promise.all(entries.map(loadPack))).flat();
}

/** The tasks that any selector matches: an id, a prefix that ends at a `/`, or a glob. No selector means all. */
export async function loadTasks(selectors: readonly string[] = []): Promise<Task[]> {
  const tasks = await allTasks();
  if (selectors.length === 0) return tasks;
  const selected = new Set(selectors.flatMap((selector) => select(tasks, selector)));
  return tasks.filter((task) => selected.has(task));
}

/** The one task that a selector matches. */
export async function loadTask(selector: string): Promise<Task> {
  const [task, ...others] = await loadTasks([selector]);
  if (task && others.length === 0) return task;
  const ids = [task, ...others].map((match) => match?.id).join(', ');
  throw new UsageError(`"${selector}" matches several tasks, and this needs one: ${ids}.`);
}

function select(tasks: readonly Task[], selector: string): Task[] {
  const pattern = selector.trim().replace(/\/+$/, '');
  const matches = pattern === '' ? () => false : picomatch(pattern, { nocase: true, nonegate: true });
  const selected = tasks.filter(({ id }) => prefixesOf(id).some((prefix) => matches(prefix)));
  if (selected.length > 0) return selected;
  // Part of an id, such as `page-pay/basic`, is nearer to that id than any count of typos says.
  const containing = tasks.map(({ id }) => id).filter((id) => id.includes(pattern.toLowerCase()));
  const names = containing.length > 0 ? containing : tasks.flatMap(({ id }) => prefixesOf(id));
  throw unknownName('task', selector, names, LIST_HINT);
}

/** `a/b/c` gives `a/b/c`, `a/b` and `a`. */
function prefixesOf(id: string): string[] {
  const parts = id.split('/');
  return parts.map((_part, dropped) => parts.slice(0, parts.length - dropped).join('/'));
}
