import picomatch from 'picomatch';
import { itemsWithoutRequirement } from '../contract/consistency.js';
import type { Task } from '../contract/task.js';
import { BUILT_IN_PACKS, BUILT_IN_SUITES, builtInPack } from '../packs/built-in.js';
import { packError } from '../packs/errors.js';
import { type LoadedPack, loadPack } from '../packs/load.js';
import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';

const LIST_HINT = "`paygym list` shows them all, and a pack's need --pack.";

export interface LoadOptions {
  /** Folders, entry files or git URLs of further packs. A pack is code, and runs with the caller's rights. */
  packs?: readonly string[] | undefined;
}

export interface Catalogue {
  /** paygym's own first. */
  tasks: Task[];
  /** Those that were asked for. */
  packs: LoadedPack[];
}

/**
 * The tasks that any selector matches: an id, a prefix that ends at a `/`, or a glob. No selector means all those
 * of the packs, or without packs all of paygym's own.
 */
export async function loadTasks(
  selectors: readonly string[] = [],
  options: LoadOptions = {},
): Promise<Task[]> {
  return withoutStrayItems(selectTasks(await loadCatalogue(options.packs), selectors));
}

/** The one task that a selector matches. */
export async function loadTask(selector: string, options?: LoadOptions): Promise<Task> {
  return onlyTask(await loadTasks([selector], options), selector);
}

export async function loadCatalogue(
  sources: readonly string[] = [],
  announce?: (message: string) => void,
): Promise<Catalogue> {
  const builtIn = await loadOwnPacks(BUILT_IN_SUITES);
  const packs: LoadedPack[] = [];
  // In turn, since packs may share files and jiti cannot run one for two importers at once.
  for (const source of sources) packs.push(await loadPack(source, announce));
  const all = eachOnce([...builtIn, ...packs]);
  assertDistinct(all);
  return { tasks: all.flatMap(({ tasks }) => tasks), packs: eachOnce(packs) };
}

/** Only these of paygym's own suites, which is quicker. */
export async function loadOwnSuites(suites: readonly string[]): Promise<Catalogue> {
  const loaded = await loadOwnPacks(BUILT_IN_SUITES.filter((suite) => suites.includes(suite)));
  return { tasks: loaded.flatMap(({ tasks }) => tasks), packs: [] };
}

function loadOwnPacks(suites: readonly string[]): Promise<LoadedPack[]> {
  return Promise.all(suites.map((suite) => loadPack(builtInPack(suite))));
}

export function selectTasks({ tasks, packs }: Catalogue, selectors: readonly string[]): Task[] {
  if (selectors.length === 0 && packs.length > 0) return packs.flatMap((pack) => pack.tasks);
  return selectByIds(tasks, selectors);
}

/** No selector means all. */
export function selectByIds<Named extends { id: string }>(
  tasks: Named[],
  selectors: readonly string[],
): Named[] {
  if (selectors.length === 0) return tasks;
  const selected = new Set(selectors.flatMap((selector) => select(tasks, selector)));
  return tasks.filter((task) => selected.has(task));
}

export function onlyTask(matches: readonly Task[], selector: string): Task {
  const [task, ...others] = matches;
  if (task && others.length === 0) return task;
  const ids = matches.map(({ id }) => id).join(', ');
  throw new UsageError(`"${selector}" matches several tasks, and this needs one: ${ids}.`);
}

/** Refuses an item of an unknown requirement, which would grade what the instruction never asked for. */
export function withoutStrayItems(tasks: Task[]): Task[] {
  for (const task of tasks) {
    const [item] = itemsWithoutRequirement(task);
    if (!item) continue;
    const known = task.requirements.map(({ id }) => id);
    const { message } = unknownName(
      'requirement',
      item.requirement,
      known,
      'Correct it, or add it to the rubric.',
    );
    throw packError(
      { file: task.pack?.entryFile ?? task.suite },
      `The item "${item.id}" of ${task.id}: ${message}`,
    );
  }
  return tasks;
}

function eachOnce(packs: readonly LoadedPack[]): LoadedPack[] {
  return packs.filter(
    (pack, index) => packs.findIndex(({ entryFile }) => entryFile === pack.entryFile) === index,
  );
}

function assertDistinct(packs: readonly LoadedPack[]): void {
  const owners = new Map<string, LoadedPack>();
  for (const pack of packs) {
    const place = { file: pack.entryFile };
    for (const { id } of pack.tasks) {
      const owner = owners.get(id);
      if (owner === pack) throw packError(place, `Two tasks have the id "${id}". Rename one.`);
      if (owner) throw packError(place, `The task id "${id}" is taken by ${nameOf(owner)}. Rename the task.`);
      owners.set(id, pack);
    }
    const namesake = packs.find(({ name }) => name === pack.name);
    if (namesake && namesake !== pack) {
      throw packError(
        place,
        `The pack's name "${pack.name}" is taken by ${nameOf(namesake)}. Rename the pack.`,
      );
    }
  }
}

function nameOf({ name, entryFile }: LoadedPack): string {
  return BUILT_IN_PACKS.includes(entryFile) ? `paygym's own ${name} suite` : entryFile;
}

function select<Named extends { id: string }>(tasks: readonly Named[], selector: string): Named[] {
  const pattern = selector.trim().replace(/\/+$/, '');
  // Otherwise a task whose id begins another's could never be chosen alone.
  const named = tasks.filter(({ id }) => id === selector.trim().toLowerCase());
  if (named.length > 0) return named;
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
