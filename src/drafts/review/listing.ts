import type { Task } from '../../contract/task.js';
import { type Draft, type DraftState, definitionOf, isEdited, stateOf } from '../draft.js';
import type { Definition, Review, Trial } from '../record.js';

/** An entry of `review --json`. */
export interface ListedDraft {
  task: string;
  id: string;
  state: DraftState;
  draftedBy: string;
  draftedAt: string;
  edited: boolean;
  /** The last decision, which no longer holds unless `state` says so. */
  review: Omit<Review, 'seal'> | null;
  /** Null when its file cannot be read. */
  definition: Definition | null;
  check: string;
  /** The last one, which may be stale. */
  trial: Omit<Trial, 'subject'>;
}

export function listed(draft: Draft, task: Task): ListedDraft {
  const { draftedBy, draftedAt, review, trial } = draft.record;
  const definition = definitionOf(draft);
  return {
    task: task.id,
    id: draft.id,
    state: stateOf(draft, task),
    draftedBy,
    draftedAt,
    edited: isEdited(draft),
    review: review
      ? { decision: review.decision, by: review.by, at: review.at, edited: review.edited, note: review.note }
      : null,
    definition: definition instanceof Error ? null : definition,
    check: draft.check,
    trial: { observations: trial.observations, rejection: trial.rejection },
  };
}
