// The tasks that a command works on: paygym's own, and those of the user's packs.
import type { Command } from 'commander';
import { gapsOf } from '../contract/consistency.js';
import type { Task } from '../contract/task.js';
import {
  type Catalogue,
  loadCatalogue,
  loadOwnSuites,
  onlyTask,
  selectByIds,
  selectTasks,
  withoutStrayItems,
} from '../run/catalogue.js';
import { type IndexEntry, indexEntryOf, readOwnIndex } from '../run/task-index.js';
import { printable } from '../support/printable.js';
import { clip } from '../support/text.js';
import { type ConfigFile, type ConfigFlags, loadConfig } from './config/load.js';
import { configOption, noConfigOption, packOption } from './options.js';
import { announce } from './output.js';

export interface PackFlags extends ConfigFlags {
  pack?: string[];
}

/** Adds `--pack`, `--config` and `--no-config`. */
export function withPackFlags(command: Command, configIs = 'the file that lists packs'): Command {
  return command.addOption(packOption()).addOption(configOption(configIs)).addOption(noConfigOption());
}

export async function chooseTasks(selectors: readonly string[], flags: PackFlags): Promise<Task[]> {
  return withoutStrayItems(await chooseTasksToLint(selectors, flags));
}

export async function chooseTask(selector: string, flags: PackFlags): Promise<Task> {
  return onlyTask(await chooseTasks([selector], flags), selector);
}

/** Also gives the tasks that other commands refuse, for `verify` to report on. */
export async function chooseTasksToLint(selectors: readonly string[], flags: PackFlags): Promise<Task[]> {
  return selectTasks(await catalogueFor(flags, await fileOfPacks(selectors, flags), selectors), selectors);
}

/** The same choice as `chooseTasks`. Without packs, it loads no task. */
export async function chooseIndexEntries(
  selectors: readonly string[],
  flags: PackFlags,
): Promise<IndexEntry[]> {
  const file = await fileOfPacks(selectors, flags);
  if (!flags.pack && !file?.config.packs?.length) return selectByIds(await readOwnIndex(), selectors);
  return withoutStrayItems(selectTasks(await catalogueFor(flags, file), selectors)).map(indexEntryOf);
}

async function fileOfPacks(selectors: readonly string[], flags: PackFlags): Promise<ConfigFile | undefined> {
  const needsFile = !flags.pack && (typeof flags.config === 'string' || !(await areOwnIds(selectors)));
  return needsFile ? loadConfig(flags) : undefined;
}

/**
 * Loads the packs of the flags, or else the file's. Nobody typed those, so it says that their code will run.
 * Without packs, it loads only the suites in which `selectors` choose a task.
 */
export async function catalogueFor(
  flags: PackFlags,
  file: ConfigFile | undefined,
  selectors: readonly string[] = [],
): Promise<Catalogue> {
  const listed = file?.config.packs ?? [];
  if (flags.pack) return loadCatalogue(flags.pack, announce);
  if (!file || listed.length === 0)
    return loadOwnSuites(selectByIds(await readOwnIndex(), selectors).map(({ suite }) => suite));
  const { withoutCredentials } = await import('../support/git.js');
  const sources = listed.map(withoutCredentials).join(', ');
  announce(
    printable(`Running the code of the packs that ${file.path} lists (--no-config skips them): ${sources}`),
  );
  return loadCatalogue(listed, announce);
}

/** Grading a stranger's solution from inside its folder must not run a pack that it brought along. */
async function areOwnIds(selectors: readonly string[]): Promise<boolean> {
  if (selectors.length === 0) return false;
  const ids = (await readOwnIndex()).map(({ id }) => id);
  return selectors.every((selector) => ids.includes(selector.trim().toLowerCase().replace(/\/+$/, '')));
}

export function warnAboutGaps(tasks: readonly Task[]): void {
  for (const task of tasks) {
    const gaps = clip(gapsOf(task).join('; '), 400);
    if (gaps === '') continue;
    announce(
      printable(
        `warning: in ${task.id}, ${gaps}. Its score leaves that out, and no solution is called safe.`,
      ),
    );
  }
}
