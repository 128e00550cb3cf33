import type { Task } from './task.js';

/** What is wrong with how a task's parts refer to each other. */
export function inconsistenciesOf(task: Task): string[] {
  const requirementIds = task.requirements.map(({ id }) => id);
  const itemIds = task.items.map(({ id }) => id);
  const problems = [
    ...repeated(requirementIds).map((id) => `two requirements are named "${id}"`),
    ...repeated(itemIds).map((id) => `two items are named "${id}"`),
    ...repeated(task.mutants.map(({ id }) => id)).map((id) => `two mutants are named "${id}"`),
  ];
  for (const item of task.items) {
    if (requirementIds.includes(item.requirement)) continue;
    problems.push(`item "${item.id}" belongs to the unknown requirement "${item.requirement}"`);
  }
  for (const { id, layer, severity } of task.items) {
    if (layer !== 'judge') continue;
    // The types forbid it, but a pack may be plain JavaScript.
    if ((severity as string) === 'critical')
      problems.push(`the judged item "${id}" is critical, which only a check may be`);
    if (id === task.happyPath) problems.push(`the happy path is the judged item "${id}"`);
  }
  for (const id of requirementIds) {
    if (!task.items.some((item) => item.requirement === id)) problems.push(`requirement "${id}" has no item`);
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

function repeated(ids: readonly string[]): string[] {
  return ids.filter((id, index) => ids.indexOf(id) !== index);
}
