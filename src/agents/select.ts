import type { Task } from '../contract/task.js';
import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import type { Agent } from './agent.js';
import { noopAgent, referenceAgent, taskBaselineAgent } from './baselines.js';
import { builtinAgent } from './builtin/agent.js';
import { CLI_NAMES, cliAdapterNamed } from './cli/adapters.js';
import { cliAgent } from './cli/agent.js';
import { locateOwnBinary } from './cli/own-binary.js';
import { commandAgent } from './command.js';
import { type Endpoint, parseBaseUrl, resolveEndpoint } from './endpoint.js';
import type { Variables } from './keys.js';
import { type DocsMode, resolveLiveServices } from './live-docs.js';

/** One agent on one model. */
export interface Pairing {
  agent: string;
  model: string;
  /** Replaces the selection's own. */
  baseUrl?: string | undefined;
}

export interface AgentSelection {
  /** Each one that uses a model runs on each of `models`. */
  agents: readonly string[];
  models: readonly string[];
  /** Further agents, each on the model that it names. */
  pairings?: readonly Pairing[] | undefined;
  /** The user's own programs, by the agent CLI that each replaces. */
  binaries?: Readonly<Record<string, string>> | undefined;
  agentCommand?: string | undefined;
  baseUrl?: string | undefined;
  docs?: DocsMode;
  shell?: boolean;
  textOnly?: boolean;
  tasks: readonly Task[];
  env: Variables;
}

const HOW_TO_CHOOSE = `No agent is selected. Choose at least one:
  -m PROVIDER/MODEL                the built-in agent on that model
  --agent NAME -m PROVIDER/MODEL   an agent CLI: ${CLI_NAMES.join(', ')}
  --agent reference                the task's own solution, which needs no key
  --agent-command "..."            any program, run in the sandbox`;

export const MODEL_USERS: readonly string[] = ['builtin', 'command', ...CLI_NAMES];

interface Choice {
  name: string;
  endpoint?: Endpoint;
}

/** The agents that the options ask for, each once. Throws a `UsageError` for all that can be known before work. */
export function selectAgents(selection: AgentSelection): Agent[] {
  if (selection.baseUrl !== undefined) parseBaseUrl(selection.baseUrl);
  for (const name of Object.keys(selection.binaries ?? {})) {
    if (CLI_NAMES.includes(name)) continue;
    throw unknownName('agent CLI', name, CLI_NAMES, `Only these take a program: ${CLI_NAMES.join(', ')}.`);
  }
  const choices = distinct(choicesOf(selection));
  if (choices.length === 0) throw new UsageError(HOW_TO_CHOOSE);
  if (selection.docs === 'live') assertLiveDocsApply(choices, selection.tasks);
  return choices.map((choice) => agentFor(choice, selection));
}

function choicesOf({ agents, models, pairings = [], agentCommand, baseUrl, env }: AgentSelection): Choice[] {
  const names = new Set(agents);
  if (agentCommand !== undefined && !pairings.some(({ agent }) => agent === 'command')) names.add('command');
  if (models.length > 0 && !MODEL_USERS.some((name) => names.has(name))) names.add('builtin');
  const crossed = [...names].flatMap((name): Choice[] => {
    if (models.length === 0 || !MODEL_USERS.includes(name)) return [{ name }];
    return models.map((model) => ({ name, endpoint: resolveEndpoint(model, baseUrl, env) }));
  });
  const paired = pairings.map(({ agent: name, model, baseUrl: ownUrl }) => {
    if (MODEL_USERS.includes(name)) return { name, endpoint: resolveEndpoint(model, ownUrl ?? baseUrl, env) };
    const hint = `It is paired with ${model}, and the agents that use a model are ${MODEL_USERS.join(', ')}.`;
    throw unknownName('agent', name, MODEL_USERS, hint);
  });
  return [...crossed, ...paired];
}

function distinct(choices: readonly Choice[]): Choice[] {
  const byName = new Map<string, Choice>();
  for (const choice of choices) {
    const name = `${choice.name} on ${choice.endpoint?.name}`;
    const earlier = byName.get(name);
    if (earlier && earlier.endpoint?.baseUrl !== choice.endpoint?.baseUrl) {
      throw new UsageError(
        `${name} is selected with two server addresses, and its results could not be told apart. Use a run for each.`,
      );
    }
    byName.set(name, choice);
  }
  return [...byName.values()];
}

function assertLiveDocsApply(choices: readonly Choice[], tasks: readonly Task[]): void {
  if (!choices.some(({ name }) => name === 'builtin')) {
    throw new UsageError(
      "--docs live changes the built-in agent's tools only. Add --agent builtin and -m PROVIDER/MODEL, or leave it out.",
    );
  }
  const lacking = tasks.filter((task) => !task.research?.liveDocsHosts?.length);
  if (lacking.length > 0) {
    const taskIds = lacking.map((task) => task.id).join(', ');
    throw new UsageError(
      `There are no live docs for ${taskIds}. Select only tasks that have them, or use --docs offline.`,
    );
  }
}

function agentFor({ name, endpoint }: Choice, selection: AgentSelection): Agent {
  const { docs, shell, textOnly, binaries, env } = selection;
  if (name === 'reference') return referenceAgent;
  if (name === 'noop') return noopAgent;
  if (name === 'command') return selectCommand(endpoint, selection);
  if (!MODEL_USERS.includes(name)) return selectBaseline(name, selection.tasks);
  if (!endpoint) throw new UsageError(`The ${name} agent needs a model. Add -m PROVIDER/MODEL.`);
  const adapter = cliAdapterNamed(name);
  if (adapter) {
    const path = binaries?.[name];
    return cliAgent(adapter, endpoint, {
      textOnly,
      own: path === undefined ? undefined : locateOwnBinary(name, path),
    });
  }
  return builtinAgent(endpoint, {
    shell,
    textOnly,
    live: docs === 'live' ? resolveLiveServices(env) : undefined,
  });
}

function selectCommand(
  endpoint: Endpoint | undefined,
  { agentCommand: command, textOnly }: AgentSelection,
): Agent {
  if (!command?.trim()) {
    throw new UsageError('The command agent needs a command to run, as in --agent-command "sh solve.sh".');
  }
  return commandAgent(command, { textOnly, endpoint });
}

function selectBaseline(id: string, tasks: readonly Task[]): Agent {
  const known = new Set(tasks.flatMap((task) => task.baselines.map((baseline) => baseline.id)));
  if (!known.has(id)) {
    const valid = ['builtin', ...CLI_NAMES, 'reference', 'noop', ...known];
    const hint = `The agents are ${valid.join(', ')}; --agent-command runs any other program.`;
    throw unknownName('agent', id, valid, hint);
  }
  const lacking = tasks.filter((task) => !task.baselines.some((baseline) => baseline.id === id));
  if (lacking.length > 0) {
    const taskIds = lacking.map((task) => task.id).join(', ');
    throw new UsageError(`There is no baseline "${id}" for ${taskIds}. Select only tasks that have it.`);
  }
  return taskBaselineAgent(id);
}
