import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { DEFAULT_AGENT_LIMITS } from '../../agents/agent.js';
import { CLI_NAMES } from '../../agents/cli/adapters.js';
import { loadEnvironment, redactor } from '../../agents/keys.js';
import { DOCS_MODES, type DocsMode } from '../../agents/live-docs.js';
import { selectAgents } from '../../agents/select.js';
import { selectSkills } from '../../agents/skills/select.js';
import { type Skill, skillDigest } from '../../agents/skills/skill.js';
import type { Judge } from '../../contract/judge.js';
import type { Layer } from '../../contract/layers.js';
import { itemsIn } from '../../grade/grader.js';
import { summarise } from '../../report/summary.js';
import { renderSummary } from '../../report/terminal.js';
import { loadTasks } from '../../run/catalogue.js';
import { readRun } from '../../run/folder-reader.js';
import { RunFolderWriter } from '../../run/folder-writer.js';
import { assertRunsLive, liveTasks } from '../../run/live.js';
import { planAttempts } from '../../run/plan.js';
import { preflight, prepareAgents, warnAboutBrowser } from '../../run/preflight.js';
import type { RunSettings } from '../../run/records.js';
import { executeRun } from '../../run/run.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { assertFolderIsFree } from '../../support/new-folder.js';
import { timestampForName } from '../../support/paths.js';
import { interruptSignal } from '../interrupt.js';
import { type JudgeFlags, judgeBaseUrlOption, judgeFrom, judgeOption, layersWith } from '../judge.js';
import {
  collect,
  collectBinary,
  concurrencyOption,
  layersOption,
  liveOption,
  positiveNumber,
  sandboxOption,
  seedOption,
  wholeNumber,
} from '../options.js';
import { announce, EXIT, print, useColor } from '../output.js';
import { Progress } from '../progress.js';
import { publishInFolder } from '../publish.js';
import { describePlan, progressObserver } from '../run-display.js';

interface Options extends JudgeFlags {
  agent?: string[];
  model?: string[];
  agentCommand?: string;
  agentBinary?: Record<string, string>;
  baseUrl?: string;
  skill?: string[];
  paired?: boolean;
  trials: number;
  seed?: number;
  layers: Layer[];
  sandbox: SandboxKind;
  concurrency: number;
  docs: DocsMode;
  shell?: boolean;
  textOnly?: boolean;
  live?: boolean;
  maxTurns?: number;
  maxMinutes: number;
  maxTokens: number;
  out?: string;
  dryRun?: boolean;
}

const { turns, timeMs, tokens } = DEFAULT_AGENT_LIMITS;

export const command: Command = new Command('run')
  .description('run agents on tasks, grade their work and write a report')
  .argument('[tasks...]', 'ids, prefixes or globs (default: all)')
  .option(
    '--agent <name>',
    `builtin, ${CLI_NAMES.join(', ')}, or a baseline: reference, careless, noop; repeatable`,
    collect,
  )
  .option(
    '-m, --model <provider/model>',
    'a model for the agents (by default the built-in one); repeatable',
    collect,
  )
  .option('--agent-command <command>', 'run any program as the agent')
  .option('--agent-binary <name=path>', 'use your own copy of an agent CLI; repeatable', collectBinary)
  .option('--base-url <url>', "the model server's address")
  .option(
    '--skill <path>',
    'give agents a skill, a folder of skills, or our alipay or stripe; repeatable',
    collect,
  )
  .option('--paired', 'run each attempt with and without the skills, to measure their effect')
  .option('--trials <n>', 'attempts for each agent and task', wholeNumber(1, 10_000), 1)
  .addOption(seedOption("the first trial's seed (default: random, and recorded)"))
  .addOption(layersOption())
  .addOption(judgeOption())
  .addOption(judgeBaseUrlOption())
  .addOption(sandboxOption())
  .addOption(concurrencyOption('attempts'))
  .addOption(
    new Option('--docs <mode>', "where a research task's docs come from")
      .choices(DOCS_MODES)
      .default('offline'),
  )
  .addOption(liveOption())
  .option('--shell', 'give research tasks the standard tools and limits')
  .option('--text-only', 'leave out the screenshot tool, for models without vision')
  .option(
    '--max-turns <n>',
    `model calls for each attempt (default: ${turns}, or a research task's own)`,
    wholeNumber(1, 100_000),
  )
  .option('--max-minutes <n>', 'working time for each attempt', positiveNumber(10_080), timeMs / 60_000)
  .option('--max-tokens <n>', 'tokens for each attempt', wholeNumber(1, 10 ** 12), tokens)
  .option('--out <dir>', 'a new or empty folder for the results (default: runs/<time>)')
  .option('--dry-run', 'list the attempts and stop')
  .action(run);

async function run(selectors: string[], options: Options): Promise<void> {
  const tasks = await loadTasks(selectors);
  if (options.live) for (const task of tasks) assertRunsLive(task);
  const env = loadEnvironment(process.cwd());
  const { agent = [], model = [], agentCommand, baseUrl, docs, shell } = options;
  const agents = selectAgents({
    agents: agent,
    models: model,
    binaries: options.agentBinary,
    agentCommand,
    baseUrl,
    docs,
    shell,
    textOnly: options.textOnly,
    tasks,
    env,
  });
  const judge = judgeFrom(options, tasks);
  const { skill: sources = [], paired = false, sandbox } = options;
  const skills = await selectSkills({ sources, paired, agents, sandbox }, announce);
  const settings = settingsFrom(options, judge, skills);
  const directory = options.out ?? join('runs', timestampForName());
  await assertFolderIsFree(directory);
  for (const task of tasks) itemsIn(task, settings.layers);
  if (options.dryRun) return print(describePlan(planAttempts(tasks, agents, settings, skills), settings));

  await preflight(tasks, { ...settings, agentsWork: true }, announce);
  await prepareAgents(agents, settings.sandbox, announce);
  if (agents.some(({ baseline }) => !baseline)) await warnAboutBrowser(tasks, announce);
  const assignments = planAttempts(
    settings.live ? await liveTasks(tasks, announce) : tasks,
    agents,
    settings,
    skills,
  );
  const signal = interruptSignal();
  const progress = new Progress(assignments.length);
  const redact = redactor(env);
  try {
    const folder = new RunFolderWriter(directory, redact);
    const observer = progressObserver(progress, redact);
    await executeRun({
      assignments,
      settings,
      judge,
      folder,
      concurrency: options.concurrency,
      observer,
      signal,
    });
  } finally {
    progress.stop();
  }

  const record = await readRun(directory);
  const reportPath = await publishInFolder(record);
  print(renderSummary(summarise([record]), { color: useColor() }));
  print(`Report: ${reportPath}`);
  signal.throwIfAborted();
  if (record.results.some(({ outcome }) => outcome === 'ungraded')) process.exitCode = EXIT.negative;
}

function settingsFrom(options: Options, judge: Judge | undefined, skills: readonly Skill[]): RunSettings {
  return {
    trials: options.trials,
    // A seed that is known beforehand would let a solution be fitted to its amounts.
    seed: options.seed ?? randomInt(1_000_000_000),
    layers: layersWith(judge, options.layers),
    judge: judge && { model: judge.name, baseUrl: options.judgeBaseUrl ?? null },
    sandbox: options.sandbox,
    limits: {
      turns: options.maxTurns ?? null,
      timeMs: options.maxMinutes * 60_000,
      tokens: options.maxTokens,
    },
    docs: options.docs,
    shell: options.shell ?? false,
    textOnly: options.textOnly ?? false,
    live: options.live ?? false,
    baseUrl: options.baseUrl ?? null,
    agentCommand: options.agentCommand ?? null,
    ...(skills.length > 0 && {
      skills: skills.map((skill) => ({ name: skill.name, digest: skillDigest(skill) })),
      paired: options.paired ?? false,
    }),
  };
}
