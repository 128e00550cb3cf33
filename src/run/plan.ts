import type { Agent } from '../agents/agent.js';
import type { Skill } from '../agents/skills/skill.js';
import type { Task } from '../contract/task.js';
import type { PlannedAttempt, RunSettings } from './records.js';

export interface Assignment {
  attempt: PlannedAttempt;
  task: Task;
  agent: Agent;
  /** Empty for a baseline, and for the half of a pair that goes without. */
  skills: readonly Skill[];
}

type Arm = Pick<Assignment, 'agent' | 'skills'>;

const MAX_SLUG_LENGTH = 80;

/** Every agent on every task, trial by trial, so that a run cut short has whole trials to compare. */
export function planAttempts(
  tasks: readonly Task[],
  agents: readonly Agent[],
  settings: Pick<RunSettings, 'trials' | 'seed' | 'paired'>,
  skills: readonly Skill[] = [],
): Assignment[] {
  const arms = agents.flatMap((agent) => armsOf(agent, skills, settings.paired ?? false));
  const solverSlugs = distinctSlugs(arms.map(nameOf));
  const taskSlugs = distinctSlugs(tasks.map(({ id }) => id));
  const trials = Array.from({ length: settings.trials }, (_unused, index) => index + 1);
  return trials.flatMap((trial) =>
    tasks.flatMap((task, taskIndex) =>
      arms.map(({ agent, skills: given }, armIndex) => ({
        task,
        agent,
        skills: given,
        attempt: {
          id: `${taskSlugs[taskIndex]}__${solverSlugs[armIndex]}__${trial}`,
          task: task.id,
          agent: agent.name,
          ...(agent.version && { agentVersion: agent.version }),
          model: agent.model ?? null,
          baseline: agent.baseline,
          ...(given.length > 0 && { skill: given.map(({ name }) => name).join('+') }),
          trial,
          seed: settings.seed + trial - 1,
        },
      })),
    ),
  );
}

/** The halves of a pair are neighbours, so that they meet the same provider in the same hour. */
function armsOf(agent: Agent, skills: readonly Skill[], paired: boolean): Arm[] {
  const without = { agent, skills: [] };
  if (agent.baseline || skills.length === 0) return [without];
  return paired ? [without, { agent, skills }] : [{ agent, skills }];
}

function nameOf({ agent, skills }: Arm): string {
  return [agent.name, agent.model, skills.length > 0 && 'with-skill'].filter(Boolean).join('-');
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
