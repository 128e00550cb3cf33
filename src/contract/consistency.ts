import type { Contract, Item, Requirement, Task } from './task.js';

type Rubric = Pick<Contract, 'requirements' | 'items'>;

/** What keeps a task from loading. A task that is only unfinished does load: see `gapsOf`. */
export function inconsistenciesOf(task: Task): string[] {
  const requirementIds = task.requirements.map(({ id }) => id);
  const itemIds = task.items.map(({ id }) => id);
  const problems = [
    ...repeated(requirementIds).map((id) => `two requirements are named "${id}"`),
    ...repeated(itemIds).map((id) => `two items are named "${id}"`),
    ...repeated(task.mutants.map(({ id }) => id)).map((id) => `two mutants are named "${id}"`),
  ];
  for (const { id, layer, severity } of task.items) {
    if (layer !== 'judge') continue;
    // The types forbid it, but a pack may be plain JavaScript.
    if ((severity as string) === 'critical')
      problems.push(`the judged item "${id}" is critical, which only a check may be`);
    if (id === task.happyPath) problems.push(`the happy path is the judged item "${id}"`);
  }
  for (const mutant of task.mutants) {
    if (mutant.caughtBy.length === 0) problems.push(`mutant "${mutant.id}" names no item`);
    const unknown = mutant.caughtBy.filter((id) => !itemIds.includes(id));
    problems.push(...unknown.map((id) => `mutant "${mutant.id}" names the unknown item "${id}"`));
  }
  if (task.happyPath && !itemIds.includes(task.happyPath)) {
    problems.push(`the happy path is the unknown item "${task.happyPath}"`);
  }
  return problems;
}

export function requirementsWithoutItem({ requirements, items }: Rubric): Requirement[] {
  return requirements.filter(({ id }) => !items.some((item) => item.requirement === id));
}

export function itemsWithoutRequirement({ requirements, items }: Rubric): Item[] {
  return items.filter((item) => !requirements.some(({ id }) => id === item.requirement));
}

/** Critical requirements that have items, but none whose failure would make a solution unsafe. */
export function requirementsWithoutCriticalItem({ requirements, items }: Rubric): Requirement[] {
  return requirements.filter(({ id, severity }) => {
    const own = items.filter((item) => item.requirement === id);
    return severity === 'critical' && own.length > 0 && own.every((item) => item.severity !== 'critical');
  });
}

/** Where the items and the requirements do not cover each other. With any gap, no solution is called safe. */
export function gapsOf(rubric: Rubric): string[] {
  return [
    ...requirementsWithoutItem(rubric).map(({ id }) => `requirement "${id}" has no item`),
    ...itemsWithoutRequirement(rubric).map(({ id }) => `item "${id}" has no requirement`),
    ...requirementsWithoutCriticalItem(rubric).map(
      ({ id }) => `the critical requirement "${id}" has no critical item`,
    ),
  ];
}

function repeated(ids: readonly string[]): string[] {
  return ids.filter((id, index) => ids.indexOf(id) !== index);
}
