// A run without its evidence, which is nearly all of its size. Statistics need no more than this.

import type { Graded, ItemResult, Mark, Ungraded } from '../contract/grade.js';
import type { AttemptResult, RunManifest, RunRecord } from './records.js';

export type ItemOutline = Omit<ItemResult, 'title' | 'evidence' | 'origin' | 'loss' | 'timeline'>;

/** A whole grade is one too. */
export interface GradedOutline extends Omit<Graded, 'items'> {
  items: readonly ItemOutline[];
  /** The marks that were taken off the items, so that grades can share their items. */
  marks?: readonly Mark[];
}

export type ResultOutline = (GradedOutline | Ungraded) &
  Pick<AttemptResult, 'attempt' | 'work' | 'lostSpend'>;

export interface RunOutline {
  directory: string;
  manifest: RunManifest;
  results: ResultOutline[];
  /** Reads an attempt's result again, with its evidence. */
  readWhole(attemptId: string): AttemptResult | undefined;
}

/** What reports are made from. */
export type ReadRun = RunRecord | RunOutline;

/** Outlines results. Equal items and equal marks become one object, so that each costs an attempt one pointer. */
export class Outliner {
  readonly #items = new Map<string, ItemOutline>();
  readonly #marks = new Map<string, Map<string, { right: Mark; wrong: Mark }>>();

  outline(result: AttemptResult): ResultOutline {
    if (result.outcome !== 'graded') return result;
    const marks = result.items.flatMap((item) => item.marks ?? []);
    return {
      ...result,
      items: result.items.map((item) => this.#sharedItem(item)),
      marks: marks.map((mark) => this.#sharedMark(mark)),
    };
  }

  #sharedItem(item: ItemResult): ItemOutline {
    const { id, requirement, layer, dimension, severity, weight, status, screenshot } = item;
    const outline = { id, requirement, layer, dimension, severity, weight, status, screenshot };
    return kept(this.#items, JSON.stringify(outline), () => outline);
  }

  #sharedMark({ group, name, correct }: Mark): Mark {
    const names = kept(this.#marks, group, () => new Map());
    const { right, wrong } = kept(names, name, () => ({
      right: { group, name, correct: true },
      wrong: { group, name, correct: false },
    }));
    return correct ? right : wrong;
  }
}

function kept<Value>(values: Map<string, Value>, key: string, make: () => Value): Value {
  const value = values.get(key) ?? make();
  values.set(key, value);
  return value;
}
