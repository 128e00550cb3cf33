// From what run.json records back to the tasks and agents that it stands for.
import { join } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { selectJudge } from '../agents/judge/select.js';
import type { Variables } from '../agents/keys.js';
import { selectAgents } from '../agents/select.js';
import { type Skill, skillDigest } from '../agents/skills/skill.js';
import type { Judge } from '../contract/judge.js';
import type { Task } from '../contract/task.js';
import { taskDigest } from '../grade/digest.js';
import { pinnedSource } from '../packs/source.js';
import { UsageError } from '../support/errors.js';
import { loadCatalogue, withoutStrayItems } from './catalogue.js';
import { SKILLS_FOLDER } from './folder-writer.js';
import { liveTasks } from './live.js';
import type { Assignment } from './plan.js';
import type { PlannedAttempt, RunManifest, RunSettings, TaskRecord } from './records.js';

type Announce = (message: string) => void;

/** Today's tasks with these ids, from paygym and from the run's packs. Loading a pack runs its code. */
export async function restoreTasks(
  { packs = [], settings }: Pick<RunManifest, 'packs' | 'settings'>,
  ids: readonly string[],
  announce: Announce,
): Promise<Task[]> {
  const catalogue = await loadCatalogue(packs.map(pinnedSource), announce);
  const tasks = ids.map((id) => {
    const task = catalogue.tasks.find((candidate) => candidate.id === id);
    if (task) return task;
    throw new UsageError(`The run has the task ${id}, which neither this paygym nor the run's packs have.`);
  });
  withoutStrayItems(tasks);
  return settings.live ? liveTasks(tasks, announce) : tasks;
}

/** Results of two versions of a task must not end up in one score. */
export async function assertUnchanged(tasks: readonly Task[], records: readonly TaskRecord[]): Promise<void> {
  const changed: string[] = [];
  for (const task of tasks) {
    const recorded = records.find(({ id }) => id === task.id);
    if (recorded?.digest !== (await taskDigest(task))) changed.push(task.id);
  }
  if (changed.length === 0) return;
  throw new UsageError(
    `These tasks have changed since the run began: ${changed.join(', ')}. Use the versions of paygym and of the packs that began it.`,
  );
}

/** The attempts with their agents, which take their keys from `env`. Attempts of one solver share its agent. */
export function restoreAssignments(
  attempts: readonly PlannedAttempt[],
  given: { settings: RunSettings; tasks: readonly Task[]; skills: readonly Skill[]; env: Variables },
): Assignment[] {
  const agents = new Map<string, Agent>();
  return attempts.map((attempt) => {
    const task = given.tasks.find(({ id }) => id === attempt.task);
    if (!task) throw new Error(`${attempt.task} was not restored.`);
    const solver = `${attempt.agent} on ${attempt.model}`;
    const agent = agents.get(solver) ?? restoreAgent(attempt, task, given.settings, given.env);
    agents.set(solver, agent);
    return { attempt, task, agent, skills: attempt.skill ? given.skills : [] };
  });
}

function restoreAgent(
  { agent: name, model }: PlannedAttempt,
  task: Task,
  settings: RunSettings,
  env: Variables,
): Agent {
  const ownServer = settings.ownServers?.find((server) => server.agent === name && server.model === model);
  const [agent] = selectAgents({
    agents: [name],
    models: model === null ? [] : [model],
    baseUrl: ownServer?.baseUrl ?? settings.baseUrl ?? undefined,
    agentCommand: name === 'command' ? (settings.agentCommand ?? undefined) : undefined,
    binaries: settings.agentBinaries,
    docs: name === 'builtin' ? settings.docs : 'offline',
    shell: settings.shell,
    textOnly: settings.textOnly,
    tasks: [task],
    env,
  });
  if (!agent) throw new Error(`No agent was selected for ${name}.`);
  return agent;
}

export function restoreJudge(
  { judge, prices }: RunSettings,
  env: Variables,
  notify: Announce,
): Judge | undefined {
  return judge && selectJudge(judge.model, { baseUrl: judge.baseUrl ?? undefined, env, notify, prices });
}

/** The copies in the run's folder. */
export async function restoreSkills(directory: string, { skills = [] }: RunSettings): Promise<Skill[]> {
  if (skills.length === 0) return [];
  const { loadSkills } = await import('../agents/skills/load.js');
  const folder = join(directory, SKILLS_FOLDER);
  const loaded = await loadSkills(skills.map(({ name }) => join(folder, name)));
  const changed = loaded.find((skill) => !skills.some(({ digest }) => digest === skillDigest(skill)));
  if (!changed) return loaded;
  throw new UsageError(
    `${join(folder, changed.name)} has changed since the run began. Restore it from a copy.`,
  );
}
