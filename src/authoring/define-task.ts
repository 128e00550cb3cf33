import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withoutCanary } from '../contract/canary.js';
import type { FileTree } from '../contract/files.js';
import type { CheckedItem, JudgedItem, Requirement, Task } from '../contract/task.js';
import { UsageError } from '../support/errors.js';
import { watchingApps } from './app/watch.js';
import { runAlone, runInCompany } from './company.js';
import { layOverlays } from './overlays.js';
import { findRubric, readRubric } from './rubric/read.js';

const FOLDER_CONTENTS = {
  starter: 'the app that the solver starts from',
  reference: 'the files that a correct solution adds to the starter or changes',
};

type Defaulted = 'layer' | 'severity' | 'dimension';

/** An item whose severity and dimension default to its requirement's, and whose layer to `integration`. */
export type CheckDefinition<World> = Omit<CheckedItem<World>, Defaulted> &
  Partial<Pick<CheckedItem<World>, Defaulted>>;

type FromRubric = 'title' | 'brief' | 'conventions' | 'requirements';

/** `World` is whatever `startWorld` returns. */
export interface TaskDefinition<World>
  extends Partial<Omit<Task<NoInfer<World>>, FromRubric | 'items' | 'startWorld'>> {
  id: string;
  /** Holds the rubric, `starter/`, `reference/` (the files that the solution adds or changes) and any `docs/`. */
  folder: string;
  checks: readonly (CheckDefinition<NoInfer<World>> | JudgedItem)[];
  startWorld: Task<World>['startWorld'];
}

/** Makes a task from a folder and the code that checks it. */
export function defineTask<World>({ checks, startWorld, ...definition }: TaskDefinition<World>): Task<World> {
  const { id, folder } = definition;
  assertGiven(id, { id, folder, checks, startWorld });
  const rubric = readRubric(findRubric(folder));
  const starter = definition.starter ?? (async () => layOverlays([neededFolder(folder, 'starter')]));
  const docs = join(folder, 'docs');
  return {
    ...rubric,
    suite: id.split('/')[0] ?? id,
    assessesSafety: true,
    sources: [folder],
    mutants: [],
    baselines: [],
    reference: async (seed) =>
      withoutCanary(await layOverlays([neededFolder(folder, 'reference')], await starter(seed))),
    docs: (): Promise<FileTree> => layOverlays(existsSync(docs) ? [docs] : []),
    ...watchingApps(startWorld),
    ...definition,
    starter,
    items: checks.map((check) => ('question' in check ? check : itemOf(check, rubric.requirements))),
  };
}

export function itemOf<World>(
  check: CheckDefinition<World>,
  requirements: readonly Requirement[],
): CheckedItem<World> {
  if (typeof check.check !== 'function')
    throw new UsageError(`The check "${check.id}" needs a function named check.`);
  const requirement = requirements.find(({ id }) => id === check.requirement);
  return {
    layer: 'integration',
    severity: requirement?.severity ?? 'major',
    dimension: requirement?.dimension ?? 'behaviour',
    ...check,
    check(context) {
      const run = check.exclusive ? runAlone : runInCompany;
      return run(() => check.check(context));
    },
  };
}

/** A pack is run without being type-checked. */
function assertGiven(id: string | undefined, fields: Record<string, unknown>): void {
  const missing = Object.keys(fields).filter((name) => fields[name] === undefined);
  if (missing.length === 0) return;
  throw new UsageError(`defineTask needs ${missing.join(' and ')}${id ? ` for ${id}` : ''}.`);
}

/** It is looked for only when it is used, so that a rubric can be read before there is any code. */
function neededFolder(taskFolder: string, name: keyof typeof FOLDER_CONTENTS): string {
  const folder = join(taskFolder, name);
  if (existsSync(folder)) return folder;
  throw new UsageError(`There is no folder ${folder}. Create it, with ${FOLDER_CONTENTS[name]}.`);
}
