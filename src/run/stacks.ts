import type { Stack, Task } from '../contract/task.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import { prepareStack } from '../sandbox/stacks.js';

function stacksOf(tasks: readonly Task[]): Stack[] {
  return [...new Set(tasks.flatMap(({ stack }) => stack ?? []))];
}

/** Installs the stacks that the cache lacks. */
export async function installStacks(
  announce: (message: string) => void,
  tasks: readonly Task[],
  sandbox?: SandboxKind,
): Promise<void> {
  for (const stack of stacksOf(tasks)) await prepareStack(stack, { sandbox, announce });
}
