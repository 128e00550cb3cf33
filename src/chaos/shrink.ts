import { Arbitrary, array, Stream, Value } from 'fast-check';
import type { ChaosHistory, ChaosMove, ChaosStep } from '../contract/chaos.js';
import { STORIES_IN_HISTORY } from './generate.js';
import { isShared, packStories } from './history.js';
import { plainChoices, unusualOptions, writeHistory } from './notation.js';

export interface Shrinking {
  moves: readonly ChaosMove[];
  /** Plays a history, and returns each story that still fails, alone and without the steps that did not apply. */
  failuresIn(history: ChaosHistory): Promise<ChaosHistory[]>;
  isOutOfTime(): boolean;
}

/** Tells fast-check how a step gets simpler: all of its options become their plainest, or one does. */
class Steps extends Arbitrary<ChaosStep> {
  readonly #moves: readonly ChaosMove[];

  constructor(moves: readonly ChaosMove[]) {
    super();
    this.#moves = moves;
  }

  generate(): never {
    throw new Error('A step depends on those before it, so `generateHistory` makes them.');
  }

  canShrinkWithoutContext(_value: unknown): _value is ChaosStep {
    return true;
  }

  shrink(step: ChaosStep): Stream<Value<ChaosStep>> {
    const plain = plainChoices(this.#moves.find(({ name }) => name === step.move));
    const simpler = unusualOptions(step, this.#moves).map((option) => ({
      ...step,
      choices: { ...step.choices, [option]: plain[option] ?? '' },
    }));
    if (simpler.length > 1) simpler.unshift({ ...step, choices: plain });
    return Stream.of(...simpler.map((value) => new Value(value, undefined)));
  }
}

/**
 * Returns ever simpler stories that fail, the simplest first and `story` last. fast-check proposes them. Its own
 * runner would try one at a time; here all that have the same shared steps are played as one history.
 */
export async function shrinkStory(story: ChaosHistory, shrinking: Shrinking): Promise<ChaosHistory[]> {
  const trail = [story];
  const tried = new Set<string>();
  let simpler = await findSimpler(story, tried, shrinking);
  while (simpler) {
    trail.unshift(simpler);
    simpler = await findSimpler(simpler, tried, shrinking);
  }
  return trail;
}

async function findSimpler(
  story: ChaosHistory,
  tried: Set<string>,
  { moves, failuresIn, isOutOfTime }: Shrinking,
): Promise<ChaosHistory | undefined> {
  const wordOf = (history: ChaosHistory): string => writeHistory(history, moves);
  const proposed = [...array(new Steps(moves)).shrink([...story], undefined)].map(({ value }) => value);
  // A restart is slow, so the first try is to do without any shared step.
  const candidates = [story.filter((step) => !isShared(step)), ...proposed].filter(
    (candidate) => !candidate.every(isShared) && wordOf(candidate) !== wordOf(story),
  );
  const untried = new Map(candidates.map((candidate) => [wordOf(candidate), candidate]));
  for (const word of tried) untried.delete(word);

  for (const batch of batchesOf([...untried.values()], wordOf)) {
    if (isOutOfTime()) return undefined;
    for (const candidate of batch) tried.add(wordOf(candidate));
    const failures = await failuresIn(packStories(batch));
    const [simplest] = failures.sort(
      (left, right) => left.length - right.length || wordOf(left).length - wordOf(right).length,
    );
    if (simplest) return simplest;
  }
  return undefined;
}

function batchesOf(
  candidates: readonly ChaosHistory[],
  wordOf: (history: ChaosHistory) => string,
): ChaosHistory[][] {
  const sharedSteps = (history: ChaosHistory): number => history.filter(isShared).length;
  const ordered = candidates.toSorted(
    (left, right) => sharedSteps(left) - sharedSteps(right) || left.length - right.length,
  );
  const batches: ChaosHistory[][] = [];
  const filling = new Map<string, ChaosHistory[]>();
  for (const candidate of ordered) {
    const key = wordOf(candidate.filter(isShared));
    const batch = filling.get(key);
    if (batch && batch.length < STORIES_IN_HISTORY) {
      batch.push(candidate);
      continue;
    }
    const next = [candidate];
    filling.set(key, next);
    batches.push(next);
  }
  return batches;
}
