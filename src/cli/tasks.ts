// The tasks that a command works on: paygym's own, and those of the user's packs.
import type { Task } from '../contract/task.js';
import { loadTask, loadTasks } from '../run/catalogue.js';

export interface PackFlags {
  pack?: string[];
}

export function chooseTasks(selectors: readonly string[], flags: PackFlags): Promise<Task[]> {
  return loadTasks(selectors, { packs: flags.pack });
}

export function chooseTask(selector: string, flags: PackFlags): Promise<Task> {
  return loadTask(selector, { packs: flags.pack });
}
