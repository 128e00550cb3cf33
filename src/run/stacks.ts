import type { Stack, Task } from '../contract/task.js';
import { ensureStack } from '../sandbox/stacks.js';
import { loadTasks } from './catalogue.js';

export function stacksOf(tasks: readonly Task[]): Stack[] {
  return [...new Set(tasks.flatMap(({ stack }) => stack ?? []))];
}

/** Installs the stacks of these tasks, or of all, unless the cache has them. */
export async function installStacks(
  announce: (message: string) => void,
  tasks?: readonly Task[],
): Promise<void> {
  for (const stack of stacksOf(tasks ?? (await loadTasks()))) await ensureStack(stack, announce);
}
