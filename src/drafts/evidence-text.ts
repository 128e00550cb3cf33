// A trial in words, for the model and for the reviewer.
import { plural } from '../support/text.js';
import type { Observation, Rejection, Trial } from './record.js';
import { visibleLine } from './visible.js';

const STATUS_WORDS = { pass: 'passes', fail: 'fails', 'no-evidence': 'gives no evidence' } as const;

export function describeRejection({ kind, detail }: Rejection): string {
  return `${kind.replaceAll('-', ' ')}: ${visibleLine(detail)}`;
}

/** A line for each grading. The first on each solution, and the last of a failed trial, is given in full. */
export function describeObservations({ observations, rejection }: Trial): string[] {
  return observations.flatMap((observation, index) => {
    const isFirst = observations.findIndex(({ solution }) => solution === observation.solution) === index;
    const isDecisive = rejection !== undefined && index === observations.length - 1;
    const isInFull = (isFirst && observation.solution !== 'starter') || isDecisive;
    return [headline(observation), ...(isInFull ? details(observation) : [])];
  });
}

function headline({ solution, seed, status, beside }: Observation): string {
  const others = solution === 'mutant' ? 'the happy path' : plural(beside.length, 'other check');
  const company = beside.length > 0 ? `, with ${others} passing` : '';
  return `On the ${solution}, seed ${seed}, it ${STATUS_WORDS[status]}${company}.`;
}

function details({ sent, expected, happened }: Observation): string[] {
  const lines = [...sent.map((step) => `sent: ${step}`), `expected: ${expected}`, `happened: ${happened}`];
  return lines.map((line) => `    ${visibleLine(line)}`);
}
