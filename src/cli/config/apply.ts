// Lays the flags of `run` over the config file.
import type { PriceOverrides } from '../../agents/prices.js';
import type { RunFlags } from '../run-flags.js';
import { expandAlias } from './aliases.js';
import type { Config } from './keys.js';
import {
  chooseSolvers,
  hasBuiltin,
  hasOnlyBaselines,
  namesSolver,
  type SolverFlags,
  type Solvers,
  sharesServer,
} from './solvers.js';

/** What a run was asked to do, by flags and file together. Every model has its full name. */
export interface RunOptions extends Omit<RunFlags, keyof SolverFlags | 'judge' | 'skill'> {
  tasks: string[];
  solvers: Solvers;
  judge?: string;
  skill: string[];
  prices?: PriceOverrides;
}

/** `defaults` are those of the flags, and `given` holds only the flags that were typed. */
export function applyConfig(
  defaults: RunFlags,
  given: Partial<RunFlags> & { tasks?: string[] },
  wholeConfig: Config,
): RunOptions {
  const solvers = chooseSolvers(given, wholeConfig);
  const config = withoutOverridden(wholeConfig, given, solvers);
  const merged = { ...defaults, ...config, ...given };
  const judge = merged.judge ? expandAlias(merged.judge, config.aliases) : undefined;
  return {
    ...merged,
    tasks: merged.tasks ?? [],
    solvers,
    agentBinary: { ...Object.fromEntries(config.agentBinaries ?? []), ...given.agentBinary },
    judge,
    judgeBaseUrl: given.judgeBaseUrl ?? judgeServer(judge, config),
    skill: merged.skill || [],
    prices: pricesIn(config),
  };
}

/** The file's prices, by their models' full names. */
export function pricesIn({ prices, aliases }: Config): PriceOverrides | undefined {
  if (!prices?.size) return undefined;
  return Object.fromEntries([...prices].map(([model, price]) => [expandAlias(model, aliases), price]));
}

/** Drops the settings that only make sense with something that a flag has replaced. */
function withoutOverridden(wholeConfig: Config, given: Partial<RunFlags>, solvers: Solvers): Config {
  const config = { ...wholeConfig };
  const isFreeRun = namesSolver(given) && hasOnlyBaselines(solvers);
  const wantsJudge = given.layers ? given.layers.includes('judge') : !isFreeRun;
  if (given.judge === false || (!wantsJudge && given.judge === undefined)) {
    delete config.judge;
    if (config.layers) config.layers = config.layers.filter((layer) => layer !== 'judge');
    if (config.layers?.length === 0) delete config.layers;
  }
  if (isFreeRun || given.skill === false) {
    delete config.skill;
    delete config.paired;
  }
  if (given.pack) delete config.tasks;
  if (namesSolver(given) && !hasBuiltin(solvers)) delete config.docs;
  return config;
}

function judgeServer(judge: string | undefined, config: Config): string | undefined {
  if (judge === undefined || judge.startsWith('folder:')) return undefined;
  const judgesInFile = config.judge ? [expandAlias(config.judge, config.aliases)] : [];
  return sharesServer([judge], judgesInFile) ? config.judgeBaseUrl : undefined;
}
