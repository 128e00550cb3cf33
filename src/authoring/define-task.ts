import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withoutCanary } from '../contract/canary.js';
import type { FileTree } from '../contract/files.js';
import type { CheckedItem, JudgedItem, Requirement, Task } from '../contract/task.js';
import { layOverlays } from './overlays.js';
import { findRubric, readRubric } from './rubric/read.js';

type Defaulted = 'layer' | 'severity' | 'dimension';

/** An item whose severity and dimension default to its requirement's, and whose layer to `integration`. */
export type CheckDefinition<World> = Omit<CheckedItem<World>, Defaulted> &
  Partial<Pick<CheckedItem<World>, Defaulted>>;

type FromRubric = 'title' | 'brief' | 'conventions' | 'requirements';

export interface TaskDefinition<World> extends Partial<Omit<Task<World>, FromRubric | 'items'>> {
  id: string;
  /** Holds the rubric, `starter/`, `reference/` (the files that the solution adds or changes) and any `docs/`. */
  folder: string;
  checks: readonly (CheckDefinition<World> | JudgedItem)[];
  startWorld: Task<World>['startWorld'];
}

/** Makes a task from a folder and the code that checks it. */
export function defineTask<World>({ checks, ...definition }: TaskDefinition<World>): Task<World> {
  const { id, folder } = definition;
  const rubric = readRubric(findRubric(folder));
  const starter = definition.starter ?? (() => layOverlays([join(folder, 'starter')]));
  const docs = join(folder, 'docs');
  return {
    ...rubric,
    suite: id.split('/')[0] ?? id,
    assessesSafety: true,
    sources: [folder],
    mutants: [],
    baselines: [],
    reference: async (seed) =>
      withoutCanary(await layOverlays([join(folder, 'reference')], await starter(seed))),
    docs: (): Promise<FileTree> => layOverlays(existsSync(docs) ? [docs] : []),
    ...definition,
    starter,
    items: checks.map((check) => ('question' in check ? check : itemOf(check, rubric.requirements))),
  };
}

export function itemOf<World>(
  check: CheckDefinition<World>,
  requirements: readonly Requirement[],
): CheckedItem<World> {
  const requirement = requirements.find(({ id }) => id === check.requirement);
  return {
    layer: 'integration',
    severity: requirement?.severity ?? 'major',
    dimension: requirement?.dimension ?? 'behaviour',
    ...check,
  };
}
