import { join } from 'node:path';
import { UsageError } from '../../support/errors.js';
import type { Palette } from '../../support/palette.js';
import { CHECK_FILE, DEFINITION_FILE, type Draft, decided, textDigest } from '../draft.js';
import { assertRubricIsAsLoaded, type DraftableTask } from '../draftable.js';
import { readDraft, saveRecord } from '../store.js';
import type { TrialBench } from '../trial/trial.js';
import { visibleLine } from '../visible.js';
import { renderDraft } from './render.js';

/** The person who reviews. */
export interface Reviewer {
  name: string;
  palette: Palette;
  show(text: string): void;
  /** Undefined once their input has ended. */
  ask(question: string): Promise<string | undefined>;
  edit(path: string): Promise<void>;
}

const CHOICES = ['accept', 'edit', 'mutant', 'reject', 'skip', 'quit'] as const;
type Choice = (typeof CHOICES)[number];

export type Decision = 'accepted' | 'rejected' | 'skipped' | 'quit';

/** Shows one draft with fresh evidence until the reviewer has decided. It never runs the draft in this process. */
export async function reviewDraft(
  folder: string,
  task: DraftableTask,
  bench: TrialBench,
  reviewer: Reviewer,
): Promise<Decision> {
  for (;;) {
    const stored = readOrSay(folder, reviewer);
    if (!stored) return 'skipped';
    const draft = await withFreshTrial(stored, bench, reviewer);
    reviewer.show(`\n${await renderDraft(draft, task, reviewer.palette)}\n`);

    const choice = await choose(reviewer, !draft.record.trial.rejection);
    if (choice === 'quit') return 'quit';
    if (choice === 'skip') return 'skipped';
    if (choice === 'accept') assertRubricIsAsLoaded(task);
    if (choice === 'edit' || choice === 'mutant') {
      await reviewer.edit(join(folder, choice === 'edit' ? CHECK_FILE : DEFINITION_FILE));
    } else if (choice === 'reject') {
      const note = await reviewer.ask('Why? The next model to draft it is told (optional): ');
      const review = { decision: 'rejected', by: reviewer.name, note: note?.trim() || undefined } as const;
      await saveRecord(decided(draft, task, review));
      return 'rejected';
    } else if (await isAsShown(draft, bench, reviewer)) {
      await saveRecord(decided(draft, task, { decision: 'accepted', by: reviewer.name }));
      return 'accepted';
    } else {
      reviewer.show('The draft or the pack has changed since it was shown, so nothing was accepted.');
    }
  }
}

function readOrSay(folder: string, reviewer: Reviewer): Draft | undefined {
  try {
    return readDraft(folder);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    reviewer.show(visibleLine(error.message));
    return undefined;
  }
}

/** A failed trial is always repeated, since a time limit or a missing browser may have been the cause. */
async function withFreshTrial(draft: Draft, bench: TrialBench, reviewer: Reviewer): Promise<Draft> {
  const { subject, rejection } = draft.record.trial;
  if (!rejection && subject === (await bench.subjectOf(draft))) return draft;
  reviewer.show(visibleLine(`Trying ${draft.id} again in the sandbox…`));
  const tried = { ...draft, record: { ...draft.record, trial: await bench.try(draft) } };
  await saveRecord(tried);
  return tried;
}

async function isAsShown(shown: Draft, bench: TrialBench, reviewer: Reviewer): Promise<boolean> {
  const stored = readOrSay(shown.folder, reviewer);
  if (!stored || textDigest(stored) !== textDigest(shown)) return false;
  return shown.record.trial.subject === (await bench.subjectOf(shown));
}

async function choose(reviewer: Reviewer, mayAccept: boolean): Promise<Choice> {
  const offered = CHOICES.filter((choice) => mayAccept || choice !== 'accept');
  const question = `${mayAccept ? '[a]ccept, ' : ''}[e]dit the check, edit the [m]utant, [r]eject, [s]kip or [q]uit? `;
  for (;;) {
    const answer = (await reviewer.ask(question))?.trim().toLowerCase();
    if (answer === undefined) return 'quit';
    const choice = offered.find((word) => answer === word || answer === word[0]);
    if (choice) return choice;
  }
}
