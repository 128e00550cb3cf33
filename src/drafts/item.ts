import { join } from 'node:path';
import { itemOf } from '../authoring/define-task.js';
import type { CheckedItem, Task } from '../contract/task.js';
import { evaluatePackText } from '../packs/modules.js';
import { CHECK_FILE, type DraftText } from './draft.js';
import type { Definition } from './record.js';

/**
 * Runs a draft's code with this process's rights: call it only for an accepted draft, or inside a trial's sandbox.
 * It runs the text that it is given, whatever the file holds by now.
 */
export async function evaluateDraft(
  draft: DraftText,
  { requirement, title, layer, exclusive }: Definition,
  task: Task,
): Promise<CheckedItem<unknown>> {
  const { default: check } = await evaluatePackText(draft.check, join(draft.folder, CHECK_FILE));
  if (typeof check !== 'function') throw new Error('Its default export must be the function that checks.');
  return itemOf(
    { id: draft.id, requirement, title, layer, exclusive, check: (handed) => check(handed) },
    task.requirements,
  );
}
