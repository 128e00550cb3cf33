// Who solves the tasks, when both flags and the file have a say. A flag never starts a paid solver that it does not name.
import { plainName } from '../../agents/prices.js';
import { MODEL_USERS, type Pairing } from '../../agents/select.js';
import { type Aliases, expandAlias } from './aliases.js';
import type { Config } from './keys.js';

export interface SolverFlags {
  agent?: string[];
  model?: string[];
  agentCommand?: string;
  baseUrl?: string;
}

/** Every model has its full name. */
export interface Solvers {
  agents: string[];
  models: string[];
  pairings: Pairing[];
  agentCommand?: string;
  baseUrl?: string;
}

export function namesSolver({ agent, model, agentCommand }: SolverFlags): boolean {
  return agent !== undefined || model !== undefined || agentCommand !== undefined;
}

export function chooseSolvers(flags: SolverFlags, config: Config): Solvers {
  const inFile = solversIn(config);
  const solvers = namesSolver(flags) ? solversNamed(flags, inFile, config.aliases) : inFile;
  if (flags.baseUrl === undefined) return solvers;
  const pairings = solvers.pairings.map(({ agent, model }) => ({ agent, model }));
  return { ...solvers, pairings, baseUrl: flags.baseUrl };
}

export function hasOnlyBaselines(solvers: Solvers): boolean {
  const hasAgent = solvers.agents.some((agent) => MODEL_USERS.includes(agent));
  return !hasAgent && solvers.agentCommand === undefined && modelsOf(solvers).length === 0;
}

export function hasBuiltin({ agents, models, pairings, agentCommand }: Solvers): boolean {
  if (agents.includes('builtin') || pairings.some(({ agent }) => agent === 'builtin')) return true;
  return (
    models.length > 0 && agentCommand === undefined && !agents.some((agent) => MODEL_USERS.includes(agent))
  );
}

function modelsOf({ models, pairings }: Solvers): string[] {
  return [...models, ...pairings.map(({ model }) => model)];
}

/** The file's server is for the file's models. Another provider's key must not be sent to it. */
export function sharesServer(models: readonly string[], modelsInFile: readonly string[]): boolean {
  const providerOf = (model: string): string => plainName(model).replace(/\/.*/, '');
  const providers = ['compatible', ...modelsInFile.map(providerOf)];
  return modelsInFile.length === 0 || models.every((model) => providers.includes(providerOf(model)));
}

function solversIn({ agents = [], models = [], aliases, agentCommand, baseUrl }: Config): Solvers {
  return {
    agents: agents.filter((agent) => typeof agent === 'string'),
    models: models.map((model) => expandAlias(model, aliases)),
    pairings: agents
      .filter((agent) => typeof agent !== 'string')
      .map((pairing) => ({ ...pairing, model: expandAlias(pairing.model, aliases) })),
    agentCommand,
    baseUrl,
  };
}

function solversNamed(flags: SolverFlags, inFile: Solvers, aliases: Aliases | undefined): Solvers {
  const { agent: agents = [] } = flags;
  const agentCommand = flags.agentCommand ?? (agents.includes('command') ? inFile.agentCommand : undefined);
  if (flags.model) {
    const models = flags.model.map((model) => expandAlias(model, aliases));
    return withServers({ agents, models, pairings: [], agentCommand }, inFile);
  }
  // A command given by flag may need no model, so it gets none unasked.
  const borrowers = agents.filter((agent) => agent !== 'command' || flags.agentCommand === undefined);
  const pairings = borrowers.flatMap((agent) => pairingsFor(agent, inFile));
  const unpaired = agents.filter((name) => !pairings.some(({ agent }) => agent === name));
  const baseUrl = pairings.length > 0 ? inFile.baseUrl : undefined;
  return { agents: unpaired, models: [], pairings, agentCommand, baseUrl };
}

/** An agent that needs a model, and is given none by flag, runs on those that the file has for it. */
function pairingsFor(agent: string, inFile: Solvers): Pairing[] {
  const own = inFile.pairings.filter((pairing) => pairing.agent === agent);
  if (!MODEL_USERS.includes(agent) || (own.length > 0 && !inFile.agents.includes(agent))) return own;
  return [...inFile.models.map((model) => ({ agent, model })), ...own];
}

/** Gives each model named by flag the server that the file has for it. Where those differ, pairs carry them. */
function withServers(solvers: Solvers, inFile: Solvers): Solvers {
  const { agents, models, agentCommand } = solvers;
  const [baseUrl, ...others] = new Set(models.map((model) => serverOf(model, inFile)));
  if (others.length === 0) return { ...solvers, baseUrl };

  const users = agents.filter((agent) => MODEL_USERS.includes(agent));
  if (agentCommand !== undefined) users.push('command');
  if (users.length === 0) users.push('builtin');
  const pairings = users.flatMap((agent) =>
    models.map((model) => ({ agent, model, baseUrl: serverOf(model, inFile) })),
  );
  return { agents: agents.filter((agent) => !users.includes(agent)), models: [], pairings, agentCommand };
}

function serverOf(model: string, inFile: Solvers): string | undefined {
  const paired = inFile.pairings.find(
    (pairing) => plainName(pairing.model) === plainName(model) && pairing.baseUrl,
  );
  const served = modelsOf({ ...inFile, pairings: inFile.pairings.filter(({ baseUrl }) => !baseUrl) });
  return paired?.baseUrl ?? (sharesServer([model], served) ? inFile.baseUrl : undefined);
}
