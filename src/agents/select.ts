import type { Task } from '../contract/task.js';
import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import type { Agent } from './agent.js';
import { noopAgent, referenceAgent, taskBaselineAgent } from './baselines.js';
import { builtinAgent } from './builtin/agent.js';
import { commandAgent } from './command.js';
import { parseBaseUrl, resolveEndpoint } from './endpoint.js';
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
  -m PROVIDER/MODEL        the built-in agent on that model
  --agent reference        the task's own solution, which needs no key
  --agent-command "..."    any program, run in the sandbox`;

/** The agents that the options ask for, each once. Throws a `UsageError` for all that can be known before work. */
export function selectAgents(selection: AgentSelection): Agent[] {
  if (selection.baseUrl !== undefined) parseBaseUrl(selection.baseUrl);
  const names = new Set(selection.agents);
  if (selection.models.length > 0) names.add('builtin');
  if (selection.agentCommand !== undefined) names.add('command');
  if (names.size === 0) throw new UsageError(HOW_TO_CHOOSE);
  if (selection.docs === 'live') assertLiveDocsApply(names, selection.tasks);
  return [...names].flatMap((name) => agentsNamed(name, selection));
}

function assertLiveDocsApply(agentNames: ReadonlySet<string>, tasks: readonly Task[]): void {
  if (!agentNames.has('builtin')) {
    throw new UsageError(
      "--docs live changes the built-in agent's tools only. Add -m PROVIDER/MODEL, or leave it out.",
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

function agentsNamed(name: string, selection: AgentSelection): Agent[] {
  switch (name) {
    case 'builtin':
      return selectBuiltin(selection);
    case 'command':
      return [selectCommand(selection)];
    case 'reference':
      return [referenceAgent];
    case 'noop':
      return [noopAgent];
    default:
      return [selectBaseline(name, selection.tasks)];
  }
}

function selectBuiltin({ models, baseUrl, docs, shell, textOnly, env }: AgentSelection): Agent[] {
  if (models.length === 0) throw new UsageError('The builtin agent needs a model. Add -m PROVIDER/MODEL.');
  const endpoints = models.map((model) => resolveEndpoint(model, baseUrl, env));
  const distinct = new Map(endpoints.map((endpoint) => [endpoint.name, endpoint]));
  const live = docs === 'live' ? resolveLiveServices(env) : undefined;
  return [...distinct.values()].map((endpoint) => builtinAgent(endpoint, { shell, textOnly, live }));
}

function selectCommand({ agentCommand: command, textOnly }: AgentSelection): Agent {
  if (!command?.trim()) {
    throw new UsageError('The command agent needs a command to run, as in --agent-command "sh solve.sh".');
  }
  return commandAgent(command, { textOnly });
}

function selectBaseline(id: string, tasks: readonly Task[]): Agent {
  const known = new Set(tasks.flatMap((task) => task.baselines.map((baseline) => baseline.id)));
  if (!known.has(id)) {
    const valid = ['builtin', 'reference', 'noop', ...known];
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
