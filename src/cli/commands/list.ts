import { Command } from 'commander';
import { DETERMINISTIC_LAYERS, LAYERS, type Layer } from '../../contract/layers.js';
import type { IndexEntry } from '../../run/task-index.js';
import { printable } from '../../support/printable.js';
import { columns, print, printJson } from '../output.js';
import { chooseIndexEntries, type PackFlags, withPackFlags } from '../tasks.js';

export const command: Command = withPackFlags(new Command('list'))
  .argument('[tasks...]', 'ids, prefixes or globs (default: all, or all of the packs)')
  .option('--json', 'print JSON')
  .action(async (selectors: string[], options: PackFlags & { json?: boolean }) => {
    const tasks = await chooseIndexEntries(selectors, options);
    if (options.json) return printJson(tasks);
    const rows = tasks.map(({ id, items, title }) => [
      id,
      ...Object.values(items).map(String),
      printable(title),
    ]);
    print(columns([['task', ...LAYERS, 'title'], ...rows]));
    print(totalsOf(tasks));
  });

function totalsOf(tasks: readonly IndexEntry[]): string {
  const countIn = (layers: readonly Layer[]): number =>
    tasks
      .flatMap(({ items }) => layers.map((layer) => items[layer] ?? 0))
      .reduce((sum, count) => sum + count, 0);
  return `\nTasks: ${tasks.length}. Items: ${countIn(DETERMINISTIC_LAYERS)} deterministic, ${countIn(['judge'])} judged.`;
}
