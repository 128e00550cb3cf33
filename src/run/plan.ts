import type { Agent } from '../agents/agent.js';
import type { Task } from '../contract/task.js';
import type { PlannedAttempt, RunSettings } from './records.js';

export interface Assignment {
  attempt: PlannedAttempt;
  task: Task;
  agent: Agent;
}

const MAX_SLUG_LENGTH = 80;

/** Every agent on every task, trial by trial, so that a run cut short has whole trials to compare. */
export function planAttempts(
  tasks: readonly Task[],
  agents: readonly Agent[],
  settings: Pick<RunSettings, 'trials' | 'seed'>,
): Assignment[] {
  const solverSlugs = distinctSlugs(agents.map(({ name, model }) => (model ? `${name}-${model}` : name)));
  const taskSlugs = distinctSlugs(tasks.map(({ id }) => id));
  const trials = Array.from({ length: settings.trials }, (_unused, index) => index + 1);
  return trials.flatMap((trial) =>
    tasks.flatMap((task, taskIndex) =>
      agents.map((agent, agentIndex) => ({
        task,
        agent,
        attempt: {
          id: `${taskSlugs[taskIndex]}__${solverSlugs[agentIndex]}__${trial}`,
          task: task.id,
          agent: agent.name,
          model: agent.model ?? null,
          baseline: agent.baseline,
          trial,
          seed: settings.seed + trial - 1,
        },
      })),
    ),
  );
}

/** Folder names that stay distinct on any file system, even for names that differ only in case or punctuation. */
function distinctSlugs(names: readonly string[]): string[] {
  const slugs: string[] = [];
  for (const name of names) {
    const base = name
      .toLowerCase()
      .replace(/[^a-z0-9.]+/g, '-')
      .slice(0, MAX_SLUG_LENGTH);
    let slug = base;
    for (let copy = 2; slugs.includes(slug); copy++) slug = `${base}-${copy}`;
    slugs.push(slug);
  }
  return slugs;
}
