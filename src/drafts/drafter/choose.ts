import { requirementsWithoutItem } from '../../contract/consistency.js';
import type { Requirement, Task } from '../../contract/task.js';
import { unknownName } from '../../support/nearest.js';
import { needsReview, requirementOf } from '../draft.js';
import { readDrafts } from '../store.js';

export interface Choice {
  toDraft: Requirement[];
  /** Left alone, because a draft for each waits for review. */
  waiting: Requirement[];
}

/** The requirements that are named, or else those without an item. */
export function chooseRequirements(task: Task, names: readonly string[] | undefined): Choice {
  const wanted = names
    ? [...new Set(names.map((name) => requirementNamed(name, task)))]
    : requirementsWithoutItem(task);
  const drafted = readDrafts(task)
    .drafts.filter((draft) => needsReview(draft, task))
    .map((draft) => requirementOf(draft, task));
  return {
    toDraft: wanted.filter((requirement) => !drafted.includes(requirement)),
    waiting: wanted.filter((requirement) => drafted.includes(requirement)),
  };
}

function requirementNamed(name: string, { requirements }: Task): Requirement {
  const requirement = requirements.find(({ id }) => id.toLowerCase() === name.trim().toLowerCase());
  if (requirement) return requirement;
  const ids = requirements.map(({ id }) => id);
  throw unknownName('requirement', name, ids);
}
