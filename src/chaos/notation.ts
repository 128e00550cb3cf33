// A history as one word for `--replay`, such as `pay,notify,refund:most:hold-reply,kill`.
import type { ChaosHistory, ChaosMove, ChaosStep } from '../contract/chaos.js';
import { UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { clip } from '../support/text.js';
import { countStories, isShared } from './history.js';

const MAX_STEPS = 1000;
const MAX_STORIES = 64;
const STEP = /^(?:(\d+)\.)?([a-z][a-z\d-]*)((?::[a-z\d-]+)*)$/;

export function plainChoices(move: ChaosMove | undefined): Record<string, string> {
  const options = Object.entries(move?.options ?? {});
  return Object.fromEntries(options.map(([option, values]) => [option, Object.keys(values)[0] ?? '']));
}

/** The options in which a step differs from the plainest of its move. */
export function unusualOptions(step: ChaosStep, moves: readonly ChaosMove[]): string[] {
  const plain = plainChoices(moves.find(({ name }) => name === step.move));
  return Object.keys(plain).filter((option) => step.choices[option] !== plain[option]);
}

export function writeHistory(history: ChaosHistory, moves: readonly ChaosMove[]): string {
  const isNumbered = countStories(history) > 1;
  const words = history.map((step) => {
    const number = isNumbered && !isShared(step) ? `${(step.story ?? 0) + 1}.` : '';
    const values = unusualOptions(step, moves).map((option) => step.choices[option]);
    return number + [step.move, ...values].join(':');
  });
  return words.join(',');
}

export function readHistory(text: string, moves: readonly ChaosMove[]): ChaosHistory {
  const words = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (words.length === 0 || words.length > MAX_STEPS) {
    throw new UsageError(
      `--replay needs 1 to ${MAX_STEPS} steps, separated by commas, as a finding prints them.`,
    );
  }
  return words.map((word) => readStep(word, moves));
}

function readStep(word: string, moves: readonly ChaosMove[]): ChaosStep {
  const [, number, name, values = ''] = STEP.exec(word) ?? [];
  if (name === undefined) {
    throw new UsageError(
      `--replay cannot read the step "${clip(word, 60)}". Write MOVE, or MOVE:VALUE:VALUE.`,
    );
  }
  const names = moves.map((move) => move.name);
  const move = moves.find((candidate) => candidate.name === name);
  if (!move) throw unknownName('step', name, names, `The steps are ${names.join(', ')}.`);

  const choices = plainChoices(move);
  for (const value of values.split(':').slice(1)) choices[optionWith(value, move)] = value;
  if (move.isShared) {
    if (number === undefined) return { move: name, choices };
    throw new UsageError(`--replay has "${word}", but ${name} befalls every story. Leave the number out.`);
  }
  const story = Number(number ?? 1);
  if (story >= 1 && story <= MAX_STORIES) return { move: name, choices, story: story - 1 };
  throw new UsageError(
    `--replay has "${clip(word, 60)}", but stories are numbered from 1 to ${MAX_STORIES}.`,
  );
}

function optionWith(value: string, move: ChaosMove): string {
  const options = Object.entries(move.options ?? {});
  const [option] = options.find(([, values]) => Object.hasOwn(values, value)) ?? [];
  if (option !== undefined) return option;
  const valid = options.flatMap(([, values]) => Object.keys(values));
  throw unknownName(`value of ${move.name}`, value, valid, `It takes ${valid.join(', ') || 'none'}.`);
}
