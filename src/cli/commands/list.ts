import { Command } from 'commander';
import { LAYERS } from '../../contract/layers.js';
import type { Task } from '../../contract/task.js';
import { printable } from '../../support/printable.js';
import { columns, print, printJson } from '../output.js';
import { chooseTasks, type PackFlags, withPackFlags } from '../tasks.js';

export const command: Command = withPackFlags(new Command('list'))
  .description('list the tasks, with their number of items in each layer')
  .argument('[tasks...]', 'ids, prefixes or globs (default: all, or all of the packs)')
  .option('--json', 'print JSON')
  .action(async (selectors: string[], options: PackFlags & { json?: boolean }) => {
    const tasks = await chooseTasks(selectors, options);
    if (options.json) {
      printJson(
        tasks.map((task) => ({
          id: task.id,
          suite: task.suite,
          pack: task.pack?.name,
          title: task.title,
          items: countItems(task),
        })),
      );
      return;
    }
    const rows = tasks.map((task) => [
      task.id,
      ...Object.values(countItems(task)).map(String),
      printable(task.title),
    ]);
    print(columns([['task', ...LAYERS, 'title'], ...rows]));
    print(totalsOf(tasks));
  });

function totalsOf(tasks: readonly Task[]): string {
  const items = tasks.flatMap((task) => task.items);
  const judged = items.filter(({ layer }) => layer === 'judge').length;
  return `\nTasks: ${tasks.length}. Items: ${items.length - judged} deterministic, ${judged} judged.`;
}

function countItems(task: Task): Record<string, number> {
  return Object.fromEntries(
    LAYERS.map((layer) => [layer, task.items.filter((item) => item.layer === layer).length]),
  );
}
