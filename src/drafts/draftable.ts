import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Task, TaskPack } from '../contract/task.js';
import { CHROMIUM_MISSING, findChromium } from '../grade/chromium.js';
import { bubblewrap } from '../sandbox/bubblewrap/backend.js';
import { ensureStack } from '../sandbox/stacks.js';
import { UsageError } from '../support/errors.js';
import { isWithin } from '../support/paths.js';
import { digestOf } from './draft.js';

/** A task in a pack that is a folder of the user's. */
export type DraftableTask = Task & { folder: string; pack: TaskPack; rubricAsLoaded: string };

export function draftable(task: Task): DraftableTask {
  const { id, pack, folder } = task;
  if (!pack) {
    throw new UsageError(
      `${id} comes with paygym, and takes no drafts. They are for a pack of your own, which \`paygym new\` starts.`,
    );
  }
  if (pack.commit) {
    throw new UsageError(
      `${id} was fetched from git, and drafts are written into the pack. Clone it, and give --pack the folder.`,
    );
  }
  if (folder === undefined || !isWithin(pack.folder, realpathSync(folder))) {
    throw new UsageError(`${id} has nowhere to keep drafts. Give it a "folder" inside ${pack.folder}.`);
  }
  return { ...task, pack, folder: realpathSync(folder), rubricAsLoaded: rubricDigest(folder) };
}

/** A pack is loaded once, so after such an edit the requirements that a reviewer is shown are old ones. */
export function assertRubricIsAsLoaded({ id, folder, rubricAsLoaded }: DraftableTask): void {
  if (rubricDigest(folder) === rubricAsLoaded) return;
  throw new UsageError(
    `The rubric of ${id} has changed during this review, so this draft was not accepted. Run \`paygym review\` again.`,
  );
}

function rubricDigest(folder: string): string {
  const names = readdirSync(folder).filter((name) => /^rubric\.(ya?ml|csv|tsv|txt)$/i.test(name));
  return digestOf(names.sort().map((name) => readFileSync(join(folder, name), 'base64')));
}

/** Makes sure that drafts can be tried here, before any time or money is spent. */
export async function prepareTrials(task: Task, announce: (message: string) => void): Promise<void> {
  const problem = await bubblewrap.problem();
  if (problem)
    throw new UsageError(`${problem}\nA draft never runs without the sandbox, and that must be bubblewrap.`);
  if (task.items.some(({ layer }) => layer === 'e2e') && !(await findChromium())) {
    throw new UsageError(CHROMIUM_MISSING);
  }
  if (task.stack) await ensureStack(task.stack, announce);
}
