// What can be found wrong with a task without grading anything.
import {
  itemsWithoutRequirement,
  requirementsWithoutCriticalItem,
  requirementsWithoutItem,
} from '../../contract/consistency.js';
import type { Item, Task } from '../../contract/task.js';
import { messageOf } from '../../support/errors.js';
import { unknownName } from '../../support/nearest.js';
import { plural } from '../../support/text.js';
import { canaryLeaks, type Exposure, exposureOf, hiddenMaterialIn, referenceLeaks } from './leaks.js';
import { hasChecks } from './plan.js';
import { lintOf, type Proof } from './proof.js';
import { ignoredStarterFiles } from './strays.js';

export async function lintTask(task: Task, seed: number): Promise<Proof[]> {
  return [...lintRubric(task), ...(await lintFiles(task, seed))];
}

function lintRubric(task: Task): Proof[] {
  const { requirements, items } = task;
  const critical = requirements.filter(({ severity }) => severity === 'critical');
  const unchecked = requirementsWithoutItem(task).map(({ id }) => id);
  const weakened = requirementsWithoutCriticalItem(task).map(
    ({ id }) => `${id} has none, so a solution could break it and not be unsafe`,
  );
  const lints = [
    lintOf(
      'every requirement has an item',
      unchecked.length > 0
        ? [`none for ${unchecked.join(', ')}. Write a check for each, or use \`paygym draft\``]
        : [],
      plural(requirements.length, 'requirement'),
    ),
    lintOf(
      'every item has a requirement',
      itemsWithoutRequirement(task).map((item) => describeStray(item, task)),
      plural(items.length, 'item'),
    ),
  ];
  const checkedCritical = critical.filter(({ id }) => !unchecked.includes(id));
  if (checkedCritical.length > 0) {
    const count = `${checkedCritical.length} of ${critical.length}`;
    lints.push(lintOf('every critical requirement with items has a critical one', weakened, count));
  }
  if (!hasChecks(task))
    lints.push(lintOf('the task has a check', ['it has none, so nothing was graded'], ''));
  return lints;
}

function describeStray({ id, requirement }: Item, task: Task): string {
  if (!requirement) return `${id} names none`;
  // Rewording an entry that has no id of its own leaves exactly this pair: a stray item and a bare requirement.
  const unchecked = requirementsWithoutItem(task);
  const candidates = (unchecked.length > 0 ? unchecked : task.requirements).map((candidate) => candidate.id);
  return `${id}: ${unknownName('requirement', requirement, candidates).message}`;
}

async function lintFiles(task: Task, seed: number): Promise<Proof[]> {
  let exposure: Exposure;
  try {
    exposure = await exposureOf(task, seed);
  } catch (error) {
    // A task with checks cannot be graded either. One without is just begun, and its other lints still help.
    if (hasChecks(task)) throw error;
    return [lintOf("the task's files can be read", [messageOf(error)], '')];
  }
  const seen = plural(exposure.visible.size, 'file');
  return [
    lintOf('nothing that the solver sees holds the canary', canaryLeaks(exposure), seen),
    lintOf(
      'the reference holds no canary',
      referenceLeaks(exposure),
      plural(exposure.reference.size, 'file'),
    ),
    lintOf('nothing that the solver sees gives the checks away', hiddenMaterialIn(exposure, task), seen),
    ...(await lintStrays(task)),
  ];
}

async function lintStrays(task: Task): Promise<Proof[]> {
  const strays = await ignoredStarterFiles(task);
  if (strays.length === 0) return [];
  const lint = lintOf('the starter holds nothing that its .gitignore names', strays, '');
  const advice =
    'Solvers get what a clone of the pack would lack. Delete it, or keep it by renaming .gitignore to dot-gitignore';
  return [{ ...lint, detail: `${lint.detail}. ${advice}` }];
}
