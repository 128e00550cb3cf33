import { dirname, join } from 'node:path';
import type { Task, TaskPack } from '../contract/task.js';
import { messageOf, UsageError } from '../support/errors.js';
import {
  CHECK_FILE,
  DEFINITION_FILE,
  type Draft,
  type DraftState,
  definitionOf,
  mutantIdOf,
  stateOf,
} from './draft.js';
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
  const { drafts, damaged } = readDrafts(task);
  const inState = (state: DraftState): Draft[] => drafts.filter((draft) => stateOf(draft, task) === state);
  let merged = task;
  for (const draft of inState('accepted')) merged = await withDraft(merged, draft);

  const idle = [...drafts, ...damaged]
    .map(({ id }) => id)
    .filter((id) => !merged.items.some((item) => item.id === id));
  const lapses = [
    ...damaged.map(({ problem }) => `A draft of ${task.id} does not score. ${problem}`),
    ...inState('withdrawn').map(
      ({ id }) =>
        `The draft "${id}" of ${task.id}, or its requirement, has changed since it was accepted, so it no ` +
        'longer scores. Accept it again, or reject it, with `paygym review`.',
    ),
    ...idle
      .filter((id) => isNamedBy(task, id))
      .map(
        (id) =>
          `${task.id} names the draft "${id}" in happyPath or caughtBy, but it does not score. Accept it with ` +
          '`paygym review`, or name another check.',
      ),
  ];
  if (lapses.length === 0) return merged;
  for (const lapse of lapses) notify(visibleLine(`${lapse} Until then no solution is called safe.`));
  // The requirement's other checks may leave no gap to see, yet they lack what this one showed.
  return { ...withoutMentionsOf(idle, merged), assessesSafety: false };
}

function isNamedBy({ happyPath, mutants }: Task, id: string): boolean {
  return happyPath === id || mutants.some(({ caughtBy }) => caughtBy.includes(id));
}

/** The task must still load, or the drafts that it names could never be reviewed. */
function withoutMentionsOf(ids: readonly string[], { happyPath, ...task }: Task): Task {
  const mutants = task.mutants.flatMap((mutant) => {
    const caughtBy = mutant.caughtBy.filter((id) => !ids.includes(id));
    return caughtBy.length === 0 && mutant.caughtBy.length > 0 ? [] : [{ ...mutant, caughtBy }];
  });
  return { ...task, mutants, ...(happyPath !== undefined && !ids.includes(happyPath) && { happyPath }) };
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
