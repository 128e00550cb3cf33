import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Task } from '../contract/task.js';
import { loadPack } from '../packs/load.js';
import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { packageRoot } from '../support/paths.js';

const BUILT_IN_PACKS = ['integration', 'api', 'checkout'].map((name) =>
  join(packageRoot, 'dist/suites', name, 'pack.js'),
);
const LIST_HINT = '`paygym list` shows them all.';

export interface LoadOptions {
  /** Further packs, beside paygym's own. A pack is code, and runs with the caller's rights. */
  packs?: readonly string[];
}

async function tasksOf(packs: readonly string[]): Promise<Task[]> {
  return (await Promise.all(packs.map(loadPack))).flatMap(({ tasks }) => tasks);
}

/**
 * The tasks that any selector matches: an id, a prefix that ends at a `/`, or a glob. No selector means all those
 * of the packs, or without packs all of paygym's own.
 */
export async function loadTasks(
  selectors: readonly string[] = [],
  { packs = [] }: LoadOptions = {},
): Promise<Task[]> {
  const added = await tasksOf(packs);
  if (selectors.length === 0 && packs.length > 0) return added;
  const tasks = [...(await tasksOf(BUILT_IN_PACKS)), ...added];
  if (selectors.length === 0) return tasks;
  const selected = new Set(selectors.flatMap((selector) => select(tasks, selector)));
  return tasks.filter((task) => selected.has(task));
}

/** The one task that a selector matches. */
export async function loadTask(selector: string, options?: LoadOptions): Promise<Task> {
  const [task, ...others] = await loadTasks([selector], options);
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
