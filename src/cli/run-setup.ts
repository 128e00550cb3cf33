// From what was asked for to what will run, refusing all that can be known to fail before any work.
import { randomInt } from 'node:crypto';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Agent } from '../agents/agent.js';
import { loadEnvironment, redactor } from '../agents/keys.js';
import { selectAgents } from '../agents/select.js';
import { selectSkills } from '../agents/skills/select.js';
import { type Skill, skillDigest } from '../agents/skills/skill.js';
import type { Judge } from '../contract/judge.js';
import type { Task } from '../contract/task.js';
import { itemsIn } from '../grade/grader.js';
import { assertCostsKnown } from '../run/budget.js';
import { type Catalogue, selectTasks, withoutStrayItems } from '../run/catalogue.js';
import { assertRunFolderIsFree } from '../run/folder-writer.js';
import { assertRunsLive } from '../run/live.js';
import type { RunSettings } from '../run/records.js';
import { timestampForName } from '../support/paths.js';
import { printable } from '../support/printable.js';
import { applyConfig, type RunOptions } from './config/apply.js';
import { loadConfig } from './config/load.js';
import { judgeFrom, judgeSettings, layersWith } from './judge.js';
import { announce } from './output.js';
import { standInKeys } from './queue-flags.js';
import { type RunFlags, typedFlags } from './run-flags.js';
import { catalogueFor, warnAboutGaps } from './tasks.js';

export interface RunSetup {
  tasks: Task[];
  agents: Agent[];
  skills: Skill[];
  judge: Judge | undefined;
  settings: RunSettings;
  directory: string;
  redact(text: string): string;
}

export interface RunRequest extends RunOptions {
  catalogue: Catalogue;
}

export async function runOptionsOf(command: Command, tasks: string[]): Promise<RunRequest> {
  const flags = command.opts<RunFlags>();
  const file = await loadConfig(flags);
  const given = { ...typedFlags(command), ...(tasks.length > 0 && { tasks }) };
  if (file) announce(`Using the settings in ${printable(file.path)}.`);
  const options = applyConfig(flags, given, file?.config ?? {});
  if (file?.config.judge && !options.judge && given.judge === undefined) {
    announce('Its judge is left out of this run. --judge adds one.');
  }
  if (file?.config.tasks && given.pack && !given.tasks)
    announce('Its tasks are left out, in favour of those of --pack.');
  return { ...options, catalogue: await catalogueFor(flags, file, options.tasks) };
}

export async function setUpRun(options: RunRequest): Promise<RunSetup> {
  const { solvers, agentBinary: binaries, docs, shell, textOnly, paired = false, sandbox } = options;
  const tasks = withoutStrayItems(selectTasks(options.catalogue, options.tasks));
  warnAboutGaps(tasks);
  if (options.live) for (const task of tasks) assertRunsLive(task);
  const env = options.queue === undefined ? loadEnvironment(process.cwd()) : standInKeys();
  const agents = selectAgents({ ...solvers, binaries, docs, shell, textOnly, tasks, env });
  const judge = judgeFrom(options, tasks, env);
  const packSkills = options.catalogue.packs.flatMap((pack) => pack.skills);
  const skills = await selectSkills(
    { sources: options.skill, packSkills, paired, agents, sandbox },
    announce,
  );
  const settings = settingsFrom(options, judge, skills);
  await assertCostsKnown(agents, settings, settings.prices);
  const directory = options.out ?? join('runs', timestampForName());
  await assertRunFolderIsFree(directory);
  for (const task of tasks) itemsIn(task, settings.layers);
  return { tasks, agents, skills, judge, settings, directory, redact: redactor(env) };
}

/** So that a resume finds the programs from any working folder. */
export function withWholePaths(binaries: Readonly<Record<string, string>>): Record<string, string> {
  const whole = (path: string): string => (path.startsWith('~/') ? path : resolve(path));
  return Object.fromEntries(Object.entries(binaries).map(([name, path]) => [name, whole(path)]));
}

function settingsFrom(options: RunOptions, judge: Judge | undefined, skills: readonly Skill[]): RunSettings {
  const ownServers = options.solvers.pairings.flatMap(({ agent, model, baseUrl }) =>
    baseUrl ? [{ agent, model, baseUrl }] : [],
  );
  const binaries = withWholePaths(options.agentBinary ?? {});
  return {
    trials: options.trials,
    // A seed that is known beforehand would let a solution be fitted to its amounts.
    seed: options.seed ?? randomInt(1_000_000_000),
    layers: layersWith(judge, options.layers),
    judge: judge && judgeSettings(judge, options.judgeBaseUrl),
    sandbox: options.sandbox,
    limits: {
      turns: options.maxTurns ?? null,
      timeMs: options.maxMinutes * 60_000,
      tokens: options.maxTokens,
      costUsd: options.maxCost,
    },
    maxRunCostUsd: options.maxRunCost,
    prices: options.prices,
    ...(Object.keys(binaries).length > 0 && { agentBinaries: binaries }),
    docs: options.docs,
    shell: options.shell ?? false,
    textOnly: options.textOnly ?? false,
    live: options.live ?? false,
    baseUrl: options.solvers.baseUrl ?? null,
    ...(ownServers.length > 0 && { ownServers }),
    agentCommand: options.solvers.agentCommand ?? null,
    ...(skills.length > 0 && {
      skills: skills.map((skill) => ({ name: skill.name, digest: skillDigest(skill) })),
      paired: options.paired ?? false,
    }),
  };
}
