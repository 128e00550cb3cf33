import type { ChaosHistory, ChaosMove, ChaosStep } from '../contract/chaos.js';
import { STORIES_IN_HISTORY } from './generate.js';
import { isShared, packStories } from './history.js';

const MAX_HISTORIES = 3;

/** The stories that differ from this one in one value of one of its own steps, packed into a few histories. */
export function neighboursOf(story: ChaosHistory, moves: readonly ChaosMove[]): ChaosHistory[] {
  // The end of a story is nearest to what went wrong.
  const stories = [...story.entries()]
    .filter(([, step]) => !isShared(step))
    .toReversed()
    .flatMap(([index, step]) => variantsOf(step, moves).map((variant) => story.with(index, variant)));
  const histories: ChaosHistory[] = [];
  while (stories.length > 0 && histories.length < MAX_HISTORIES) {
    histories.push(packStories(stories.splice(0, STORIES_IN_HISTORY)));
  }
  return histories;
}

function variantsOf(step: ChaosStep, moves: readonly ChaosMove[]): ChaosStep[] {
  const options = Object.entries(moves.find(({ name }) => name === step.move)?.options ?? {});
  return options.flatMap(([option, values]) =>
    Object.keys(values)
      .filter((value) => value !== step.choices[option])
      .map((value) => ({ ...step, choices: { ...step.choices, [option]: value } })),
  );
}
