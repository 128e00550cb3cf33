import { selectJudge } from '../../agents/judge/select.js';
import type { Variables } from '../../agents/keys.js';
import { PROVIDERS } from '../../agents/providers.js';
import { selectAgents } from '../../agents/select.js';
import { selectSkills } from '../../agents/skills/select.js';
import { type Catalogue, selectTasks } from '../../run/catalogue.js';
import type { Diagnosis } from '../../run/diagnose.js';
import { UsageError } from '../../support/errors.js';
import { printable } from '../../support/printable.js';
import type { PackDiagnosis } from '../diagnose-packs.js';
import type { PackFlags } from '../tasks.js';
import { expandAlias } from './aliases.js';
import type { Config } from './keys.js';
import { loadConfig } from './load.js';
import { chooseSolvers, hasOnlyBaselines } from './solvers.js';

export interface ConfigDiagnosis {
  diagnosis: Diagnosis;
  /** The full names of those that the file uses, as solvers or as the judge. */
  models: string[];
}

/** Keys have lines of their own in the diagnosis, so a missing one must not hide the file's other problems. */
const STAND_IN_KEYS: Variables = Object.fromEntries(
  Object.values(PROVIDERS).map(({ keyVariables }) => [keyVariables[0], 'stand-in']),
);

export async function diagnoseConfig(flags: PackFlags, packs: PackDiagnosis): Promise<ConfigDiagnosis> {
  const part = 'config';
  let where = '';
  try {
    const file = await loadConfig(flags);
    if (!file) {
      return {
        diagnosis: { part, state: 'absent', detail: 'No file is used. `paygym init` writes one.' },
        models: [],
      };
    }
    where = `${file.path}: `;
    if (packs.isBroken) {
      const detail = printable(`${where}its choices are checked once the pack loads.`);
      return { diagnosis: { part, state: 'absent', detail }, models: [] };
    }
    // As in a run, --pack takes the place of the file's tasks.
    const config = flags.pack ? { ...file.config, tasks: [] } : file.config;
    const models = await modelsUsedBy(config, packs.catalogue);
    return { diagnosis: { part, state: 'ok', detail: printable(`${file.path} is valid`) }, models };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { diagnosis: { part, state: 'broken', detail: printable(where + error.message) }, models: [] };
  }
}

/** Makes the choices that a run would, and so throws what it would. The file may leave the solvers to flags. */
async function modelsUsedBy(config: Config, catalogue: Catalogue): Promise<string[]> {
  const env = STAND_IN_KEYS;
  const tasks = selectTasks(catalogue, config.tasks ?? []);
  const judge = config.judge && expandAlias(config.judge, config.aliases);
  const judges = judge ? [selectJudge(judge, { baseUrl: config.judgeBaseUrl, env }).name] : [];
  const solvers = chooseSolvers({}, config);
  if (solvers.agents.length === 0 && hasOnlyBaselines(solvers)) return judges;

  const binaries = Object.fromEntries(config.agentBinaries ?? []);
  const agents = selectAgents({ ...solvers, binaries, docs: config.docs, tasks, env });
  const { skill: sources = [], paired = false, sandbox = 'bubblewrap' } = config;
  const packSkills = catalogue.packs.flatMap(({ skills }) => skills);
  await selectSkills({ sources, packSkills, paired, agents, sandbox }, () => {});
  return [...agents.flatMap(({ model }) => model ?? []), ...judges];
}
