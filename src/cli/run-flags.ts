import { type Command, Option } from 'commander';
import { DEFAULT_AGENT_LIMITS } from '../agents/agent.js';
import { CLI_NAMES } from '../agents/cli/adapters.js';
import { DOCS_MODES, type DocsMode } from '../agents/live-docs.js';
import type { Layer } from '../contract/layers.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import type { ConfigFlags } from './config/load.js';
import type { SolverFlags } from './config/solvers.js';
import { judgeBaseUrlOption, judgeOption } from './judge.js';
import {
  collect,
  collectBinary,
  concurrencyOption,
  configOption,
  layersOption,
  liveOption,
  noConfigOption,
  packOption,
  RUN_NUMBERS,
  sandboxOption,
  seedOption,
} from './options.js';
import { queueOption } from './queue-flags.js';
import type { PackFlags } from './tasks.js';

/** A flag's `--no-` form gives false. */
export interface RunFlags extends SolverFlags, ConfigFlags, PackFlags {
  agentBinary?: Record<string, string>;
  skill?: string[] | false;
  paired?: boolean;
  trials: number;
  seed?: number;
  layers: Layer[];
  judge?: string | false;
  judgeBaseUrl?: string;
  sandbox: SandboxKind;
  concurrency: number;
  docs: DocsMode;
  shell?: boolean;
  textOnly?: boolean;
  live?: boolean;
  maxTurns?: number;
  maxMinutes: number;
  maxTokens: number;
  maxCost?: number;
  maxRunCost?: number;
  queue?: string;
  out?: string;
  dryRun?: boolean;
}

const { turns, timeMs, tokens } = DEFAULT_AGENT_LIMITS;

export function withRunFlags(command: Command): Command {
  const agents = `builtin, ${CLI_NAMES.join(', ')}, or a baseline: reference, careless, noop`;
  return command
    .optionsGroup('Solvers:')
    .option('--agent <name>', `${agents}; repeatable`, collect)
    .option('-m, --model <model>', 'provider/model, or an alias such as sonnet; repeatable', collect)
    .option('--agent-command <command>', 'run any program as the agent')
    .option('--agent-binary <name=path>', 'use your own copy of an agent CLI; repeatable', collectBinary)
    .option('--base-url <url>', "the model server's address")
    .option('--skill <path>', "a skill, a folder of skills, or a name: ours or a pack's; repeatable", collect)
    .option('--paired', 'run each attempt with and without the skills, to measure their effect')
    .addOption(
      new Option('--docs <mode>', "where a research task's docs come from")
        .choices(DOCS_MODES)
        .default('offline'),
    )
    .option('--shell', 'give research tasks the standard tools and limits')
    .option('--text-only', 'leave out the screenshot tool, for models without vision')

    .optionsGroup('Limits:')
    .option(
      '--max-turns <n>',
      `model calls for each attempt (default: ${turns}, or a research task's own)`,
      RUN_NUMBERS.maxTurns,
    )
    .option('--max-minutes <n>', 'working time for each attempt', RUN_NUMBERS.maxMinutes, timeMs / 60_000)
    .option('--max-tokens <n>', 'tokens for each attempt', RUN_NUMBERS.maxTokens, tokens)
    .option('--max-cost <usd>', 'model cost for each attempt, in US dollars', RUN_NUMBERS.maxCost)
    .option('--max-run-cost <usd>', 'model cost for the whole run', RUN_NUMBERS.maxCost)

    .optionsGroup('The run:')
    .addOption(packOption())
    .option('--trials <n>', 'attempts for each agent and task', RUN_NUMBERS.trials, 1)
    .addOption(seedOption("the first trial's seed (default: random, and recorded)"))
    .addOption(layersOption())
    .addOption(judgeOption())
    .addOption(judgeBaseUrlOption())
    .addOption(sandboxOption())
    .addOption(concurrencyOption('attempts'))
    .addOption(queueOption())
    .addOption(liveOption())
    .option('--out <dir>', 'a new or empty folder for the results (default: runs/<time>)')
    .option('--dry-run', 'list the attempts and their limits, and stop')

    .optionsGroup('The config file, which flags override:')
    .addOption(configOption('the file with the settings'))
    .addOption(noConfigOption())
    .option('--no-judge', "leave out the file's judge")
    .option('--no-skill', "leave out the file's skills")
    .option('--no-paired', "switch off the file's paired")
    .option('--no-shell', "switch off the file's shell")
    .option('--no-text-only', "switch off the file's text-only");
}

/** The flags that were typed, without those that only have their default. */
export function typedFlags(command: Command): Partial<RunFlags> {
  const entries = Object.entries(command.opts());
  return Object.fromEntries(entries.filter(([name]) => command.getOptionValueSource(name) === 'cli'));
}
