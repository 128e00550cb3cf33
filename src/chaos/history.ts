// Taking histories apart, and putting them together.
import type { ChaosHistory, ChaosStep } from '../contract/chaos.js';

export function isShared(step: ChaosStep): boolean {
  return step.story === undefined;
}

export function countStories(history: ChaosHistory): number {
  return 1 + Math.max(0, ...history.map(({ story = 0 }) => story));
}

/** One story with the shared steps, as a history of its own. */
export function storyAlone(history: ChaosHistory, story: number): ChaosHistory {
  return history.flatMap((step) => {
    if (isShared(step)) return [step];
    return step.story === story ? [{ ...step, story: 0 }] : [];
  });
}

/** The stories' own steps up to a shared one, and then that. */
export interface Stretch {
  own: ChaosStep[];
  shared?: ChaosStep;
}

export function stretchesOf(history: ChaosHistory): Stretch[] {
  const stretches: Stretch[] = [];
  let own: ChaosStep[] = [];
  for (const step of history) {
    if (!isShared(step)) {
      own.push(step);
      continue;
    }
    stretches.push({ own, shared: step });
    own = [];
  }
  return [...stretches, { own }];
}

/** Joins histories of one story each, which all have the same shared steps. */
export function packStories(stories: readonly ChaosHistory[]): ChaosHistory {
  const split = stories.map(stretchesOf);
  return (split[0] ?? []).flatMap(({ shared }, index) => {
    const own = split.flatMap((stretches, story) =>
      (stretches[index]?.own ?? []).map((step) => ({ ...step, story })),
    );
    return shared ? [...own, shared] : own;
  });
}
