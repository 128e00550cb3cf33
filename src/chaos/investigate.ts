// From a history that went wrong to the shortest story that does so again.
import type { ChaosHistory, ChaosModel, ChaosSurvey, ChaosViolation } from '../contract/chaos.js';
import { Fault } from '../support/errors.js';
import { countStories, storyAlone } from './history.js';
import { neighboursOf } from './neighbours.js';
import { writeHistory } from './notation.js';
import type { Played, Player } from './player.js';
import type { ChaosFinding } from './result.js';

const SHRINK_TIME_MS = 90_000;
/** A story that fails only now and then is passed over for a longer one that always does. */
const CONFIRMATIONS = 2;
const MAX_FALLBACKS = 2;

export interface Laboratory {
  model: ChaosModel;
  player: Player;
  survey: ChaosSurvey;
}

/** Undefined when the app was only slow: nothing final was seen, and a patient replay finds nothing. */
export async function investigate(
  laboratory: Laboratory,
  history: ChaosHistory,
  played: Played,
): Promise<ChaosFinding | undefined> {
  const violation = clearestViolation(played);
  if (!violation) return undefined;
  const { invariant } = violation;
  const story = appliedStory(played, violation.story);

  const { moves } = laboratory.model;
  const failuresIn = async (candidates: ChaosHistory, isPatient: boolean): Promise<ChaosHistory[]> => {
    const outcome = await laboratory.player.play(candidates, laboratory.survey, isPatient);
    if ('reason' in outcome) return [];
    const failures = outcome.violations.filter((seen) => seen.invariant === invariant);
    return failures.map((seen) => appliedStory(outcome, seen.story));
  };

  const { shrinkStory } = await import('./shrink.js');
  const deadline = performance.now() + SHRINK_TIME_MS;
  const [simplest = story, ...longer] = await shrinkStory(story, {
    moves,
    isOutOfTime: () => performance.now() > deadline,
    failuresIn: (candidates) => failuresIn(candidates, false),
  });

  async function* candidates(): AsyncIterable<ChaosHistory> {
    yield simplest;
    // So it failed by luck. With one step a little different, such as a held call, it may fail by design.
    for (const neighbours of neighboursOf(simplest, moves)) {
      yield* (await failuresIn(neighbours, true)).slice(0, MAX_FALLBACKS);
    }
    // The last resort is the whole history, for a bug that takes more than one story.
    const others = new Set([...longer.slice(0, MAX_FALLBACKS), story, history]);
    yield* [...others].filter((other) => other !== simplest);
  }

  for await (const candidate of candidates()) {
    const finding = await confirm(laboratory, candidate);
    if (finding) return { ...finding, stepsBefore: story.length };
  }
  if (!violation.isFinal) return undefined;
  return { ...describeFinding(laboratory.model, history, played, violation), isReproduced: false };
}

/** Harm that is final comes first, and then the shortest story. */
export function clearestViolation(played: Played): ChaosViolation | undefined {
  const lengthOf = ({ story }: ChaosViolation): number => appliedStory(played, story).length;
  return played.violations.toSorted(
    (left, right) => Number(right.isFinal) - Number(left.isFinal) || lengthOf(left) - lengthOf(right),
  )[0];
}

export function describeFinding(
  model: ChaosModel,
  history: ChaosHistory,
  played: Played,
  { invariant: id, story, expected, happened, loss }: ChaosViolation,
): ChaosFinding {
  const invariant = model.invariants.find((candidate) => candidate.id === id);
  if (!invariant)
    throw new Fault('grader', `The chaos model reported "${id}", which is not among its invariants.`);
  const steps = [...played.told].filter(([step]) => (step.story ?? story) === story).map(([, text]) => text);
  const others = countStories(history) - 1;
  const company = others > 0 ? `The replay has ${others} more stories, which ran beside this one. ` : '';
  return {
    invariant,
    steps,
    healing: company + model.healing,
    expected,
    happened,
    loss: loss && Number.isSafeInteger(loss.amount) && loss.amount > 0 ? loss : undefined,
    replay: writeHistory(history, model.moves),
    stepsBefore: steps.length,
    isReproduced: true,
  };
}

function appliedStory({ told }: Played, story: number): ChaosHistory {
  return storyAlone([...told.keys()], story);
}

async function confirm(
  { model, player, survey }: Laboratory,
  history: ChaosHistory,
): Promise<ChaosFinding | undefined> {
  // On a new boot, as a replay will have.
  await player.close();
  let finding: ChaosFinding | undefined;
  for (let confirmed = 0; confirmed < CONFIRMATIONS; confirmed++) {
    const played = await player.play(history, survey, true);
    if ('reason' in played) return undefined;
    // A short story may break more than the long one did. The finding names what a replay will.
    const violation = clearestViolation(played);
    if (!violation) return undefined;
    finding ??= describeFinding(model, history, played, violation);
    if (finding.invariant.id !== violation.invariant) return undefined;
  }
  return finding;
}
