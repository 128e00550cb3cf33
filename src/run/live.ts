import { loadEnvironment } from '../agents/keys.js';
import type { Task } from '../contract/task.js';
import { UsageError } from '../support/errors.js';

type LiveCapable = Task & Required<Pick<Task, 'live'>>;

export function assertRunsLive(task: Task): asserts task is LiveCapable {
  if (task.live) return;
  throw new UsageError(
    `${task.id} cannot use a real account. Leave out --live, or name only tasks that can, such as those of the checkout suite.`,
  );
}

/** The task on the user's own account, with the keys of the environment and of `.env` in the working folder. */
export async function liveTask(task: Task, announce: (message: string) => void): Promise<Task> {
  assertRunsLive(task);
  announce(`Checking your account for ${task.id}…`);
  const live = await task.live({ env: loadEnvironment(process.cwd()) });
  // The title is part of the digest, so a report never averages these results with simulated ones.
  return { ...live, title: `${live.title} (live)` };
}

/** One at a time, since they may share an account. */
export async function liveTasks(
  tasks: readonly Task[],
  announce: (message: string) => void,
): Promise<Task[]> {
  const resolved: Task[] = [];
  for (const task of tasks) resolved.push(await liveTask(task, announce));
  return resolved;
}
