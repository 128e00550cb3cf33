// From what run.json records back to the tasks and agents that it stands for.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { CLI_NAMES } from '../agents/cli/adapters.js';
import { folderJudge } from '../agents/judge/folder.js';
import { selectJudge } from '../agents/judge/select.js';
import { REDACTED, type Variables } from '../agents/keys.js';
import { selectAgents } from '../agents/select.js';
import { type Skill, skillDigest } from '../agents/skills/skill.js';
import type { Judge } from '../contract/judge.js';
import type { Task } from '../contract/task.js';
import { taskDigest } from '../grade/digest.js';
import { pinnedSource } from '../packs/source.js';
import { UsageError } from '../support/errors.js';
import { loadCatalogue, withoutStrayItems } from './catalogue.js';
import { readResult } from './folder-reader.js';
import { SKILLS_FOLDER } from './folder-writer.js';
import { liveTasks } from './live.js';
import type { Assignment } from './plan.js';
import type { PlannedAttempt, RunManifest, RunSettings, TaskRecord } from './records.js';
import { hasFinishedWork } from './stored-work.js';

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
    `These tasks have changed since the run began: ${changed.join(', ')}. Use the versions of paygym and of the packs that began it, or move the run to today's with \`paygym regrade\`.`,
  );
}

/** A run that began on a queue has the versions of its agent CLIs only in its results. */
export function withKnownVersions(directory: string, manifest: RunManifest): RunManifest {
  const versions = new Map<string, string>();
  for (const { id, agent, agentVersion } of manifest.attempts) {
    if (versions.has(agent) || !CLI_NAMES.includes(agent)) continue;
    const version = agentVersion ?? readResult(directory, id)?.attempt.agentVersion;
    if (version !== undefined) versions.set(agent, version);
  }
  const attempts = manifest.attempts.map((attempt) => {
    const agentVersion = attempt.agentVersion ?? versions.get(attempt.agent);
    return agentVersion === undefined ? attempt : { ...attempt, agentVersion };
  });
  return { ...manifest, attempts };
}

/** Call it once the agents are prepared. Two versions of a program must not end up in one score either. */
export function assertSameAgents(assignments: readonly Assignment[]): void {
  for (const { agent, attempt } of assignments) {
    if (attempt.agentVersion === undefined || agent.version === attempt.agentVersion) continue;
    throw new UsageError(
      `The run began with ${attempt.agent} ${attempt.agentVersion}, and this is ${agent.version}. Give the earlier one with --agent-binary ${attempt.agent}=PATH, or make a new run.`,
    );
  }
}

/**
 * The attempts with their agents, which take their keys from `env`. Attempts of one solver share its agent. With the
 * run's `directory`, one whose agent has finished needs neither a key nor a program.
 */
export function restoreAssignments(
  attempts: readonly PlannedAttempt[],
  given: {
    settings: RunSettings;
    tasks: readonly Task[];
    skills: readonly Skill[];
    env: Variables;
    directory?: string;
  },
): Assignment[] {
  const agents = new Map<string, Agent>();
  return attempts.map((attempt) => {
    const task = given.tasks.find(({ id }) => id === attempt.task);
    if (!task) throw new Error(`${attempt.task} was not restored.`);
    if (given.directory !== undefined && hasFinishedWork(given.directory, attempt.id))
      return { attempt, task, agent: finishedAgent(attempt), skills: [] };
    const solver = `${attempt.agent} on ${attempt.model}`;
    const agent = agents.get(solver) ?? restoreAgent(attempt, task, given.settings, given.env);
    agents.set(solver, agent);
    return { attempt, task, agent, skills: attempt.skill ? given.skills : [] };
  });
}

/** Like a baseline, it needs nothing prepared. */
function finishedAgent({ id, agent, agentVersion }: PlannedAttempt): Agent {
  return {
    name: agent,
    version: agentVersion,
    baseline: true,
    work: () => Promise.reject(new Error(`The stored work of ${id} has disappeared.`)),
  };
}

function restoreAgent(
  { agent: name, model }: PlannedAttempt,
  task: Task,
  settings: RunSettings,
  env: Variables,
): Agent {
  // Without its key the command would fail, and be graded for it.
  if (name === 'command' && settings.agentCommand?.includes(REDACTED)) {
    throw new UsageError(
      `The run's agent command held a key, which run.json has as ${REDACTED}. Put it back in settings.agentCommand there, and resume; paygym then blanks it again.`,
    );
  }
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
  if (judge?.folder) return folderJudge(judge.model, judge.folder);
  return judge && selectJudge(judge.model, { baseUrl: judge.baseUrl ?? undefined, env, notify, prices });
}

/** The copies in the run's folder, or else those at `sources`. Either must be the skills that the run began with. */
export async function restoreSkills(
  directory: string,
  { skills = [] }: RunSettings,
  sources?: readonly string[],
): Promise<Skill[]> {
  if (skills.length === 0) return [];
  const { loadSkills } = await import('../agents/skills/load.js');
  const copies = skills.map(({ name }) => join(directory, SKILLS_FOLDER, name));
  const loaded = await loadSkills(sources ?? copies.filter((copy) => existsSync(copy)));
  return skills.map(({ name, digest }) => {
    const skill = loaded.find((candidate) => skillDigest(candidate) === digest);
    if (skill) return skill;
    const cause = loaded.some((candidate) => candidate.name === name) ? 'has changed' : 'is missing';
    throw new UsageError(
      `The run's skill ${name} ${cause}. Give the one that it began with, as --skill PATH.`,
    );
  });
}
