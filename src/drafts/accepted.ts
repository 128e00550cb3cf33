import { dirname, join } from 'node:path';
import type { Task, TaskPack } from '../contract/task.js';
import { messageOf, UsageError } from '../support/errors.js';
import { CHECK_FILE, DEFINITION_FILE, type Draft, definitionOf, mutantIdOf, stateOf } from './draft.js';
import { inspectCheck } from './inspect.js';
import { evaluateDraft } from './item.js';
import { isDraftFolder, isTaken, readDrafts } from './store.js';
import { visibleLine } from './visible.js';

/** Call it before the pack runs: an import would run a draft whether or not anyone had accepted it. */
export function assertImportsNoDraft({ entryFile, imports }: Pick<TaskPack, 'entryFile' | 'imports'>): void {
  const draft = imports.find((path) => isDraftFolder(dirname(path)));
  if (draft === undefined) return;
  throw new UsageError(
    visibleLine(
      `${entryFile}: The pack imports the draft ${draft}. Remove the import: a draft joins its task when ` +
        '`paygym review` accepts it.',
    ),
  );
}

/** The task with the checks that a person has accepted, and their mutants. No other draft is run. */
export async function withAcceptedDrafts(task: Task, notify: (message: string) => void): Promise<Task> {
  const { drafts, problems } = readDrafts(task);
  for (const problem of problems) notify(visibleLine(`A draft of ${task.id} does not score. ${problem}`));
  let merged = task;
  for (const draft of drafts) {
    const state = stateOf(draft, task);
    if (state === 'accepted') merged = await withDraft(merged, draft);
    if (state !== 'withdrawn') continue;
    notify(
      visibleLine(
        `The draft "${draft.id}" of ${task.id}, or its requirement, has changed since it was accepted, so it no ` +
          'longer scores. Accept it again with `paygym review`.',
      ),
    );
  }
  return merged;
}

async function withDraft(task: Task, draft: Draft): Promise<Task> {
  const { id, folder, record } = draft;
  const checkPath = join(folder, CHECK_FILE);
  const refuse = (cause: string): UsageError =>
    new UsageError(visibleLine(`${checkPath}: ${cause} Edit it and review it again, or delete its folder.`));
  const definition = definitionOf(draft);
  if (definition instanceof Error) throw refuse(definition.message);
  if (!record.review) return task;
  if (isTaken(task, id))
    throw refuse(`${task.id} has an item "${id}" or a mutant "${mutantIdOf(id)}" already.`);
  const rejection = inspectCheck(draft);
  if (rejection) throw refuse(rejection.detail);

  const item = await evaluateDraft(draft, definition, task).catch((error: unknown) => {
    throw refuse(`it does not load (${messageOf(error)}).`);
  });
  const { by: acceptedBy, at: acceptedAt, edited } = record.review;
  return {
    ...task,
    items: [
      ...task.items,
      { ...item, origin: { draftedBy: record.draftedBy, acceptedBy, acceptedAt, edited } },
    ],
    mutants: [...task.mutants, { id: mutantIdOf(id), ...definition.mutant, caughtBy: [id] }],
    sources: [...task.sources, checkPath, join(folder, DEFINITION_FILE)],
  };
}
