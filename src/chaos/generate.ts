import type { ChaosHistory, ChaosMove, ChaosStep } from '../contract/chaos.js';
import { Random } from '../support/random.js';
import { packStories } from './history.js';

/** Jobs, healing and above all restarts cost the same for one story as for many. */
export const STORIES_IN_HISTORY = 16;
const OWN_STEPS = { min: 4, max: 10 };
const SHARED_STEPS = { min: 0, max: 3 };
const FRACTION_STEPS = 2 ** 30;

/** The same seed and moves always give the same history. */
export function generateHistory(
  moves: readonly ChaosMove[],
  seed: number,
  sharedSteps = SHARED_STEPS,
): ChaosHistory {
  const random = new Random('chaos', seed);
  const sharedMoves = moves.filter((move) => move.isShared);
  const ownMoves = moves.filter((move) => !move.isShared);
  const shared = drawSteps(sharedMoves, random.integer(sharedSteps.min, sharedSteps.max), random);
  const stories = Array.from({ length: STORIES_IN_HISTORY }, (_unused, index) => {
    const ofStory = random.fork(index);
    const own = drawSteps(ownMoves, ofStory.integer(OWN_STEPS.min, OWN_STEPS.max), ofStory);
    return weave(
      own.map((step) => ({ ...step, story: 0 })),
      shared,
      ofStory,
    );
  });
  return packStories(stories);
}

function drawSteps(moves: readonly ChaosMove[], count: number, random: Random): ChaosStep[] {
  const steps: ChaosStep[] = [];
  while (steps.length < count) {
    const move = draw(
      moves.map((candidate) => [candidate, candidate.weight(steps)]),
      random,
    );
    if (!move) break;
    const choices = Object.entries(move.options ?? {}).map(([option, values]) => [
      option,
      draw(Object.entries(values), random),
    ]);
    steps.push({ move: move.name, choices: Object.fromEntries(choices) });
  }
  return steps;
}

/** Each story meets the shared steps at moments of its own. */
function weave(own: readonly ChaosStep[], shared: readonly ChaosStep[], random: Random): ChaosHistory {
  const places = shared
    .map(() => random.integer(1, Math.max(1, own.length)))
    .sort((left, right) => left - right);
  const woven = [...own];
  for (const [index, step] of shared.entries()) woven.splice((places[index] ?? 0) + index, 0, step);
  return woven;
}

/** Undefined when nothing has any weight. */
function draw<T>(weighted: readonly (readonly [T, number])[], random: Random): T | undefined {
  const total = weighted.reduce((sum, [, weight]) => sum + weight, 0);
  let rest = (total * random.integer(0, FRACTION_STEPS - 1)) / FRACTION_STEPS;
  for (const [choice, weight] of weighted) {
    if (rest < weight) return choice;
    rest -= weight;
  }
  return undefined;
}
