import { formatUsd } from '../../support/dollars.js';
import { plural } from '../../support/text.js';
import { describeRejection } from '../evidence-text.js';
import { visibleLine } from '../visible.js';
import type { DraftOutcome } from './drafter.js';

const HEADLINES: Readonly<Record<DraftOutcome['outcome'], string>> = {
  kept: 'kept',
  rejected: 'rejected',
  'no-draft': 'the model submitted nothing',
  fault: 'stopped by a fault, which says nothing about the model',
  'not-started': 'not started',
};

export function describeOutcomes(outcomes: readonly DraftOutcome[], transcriptFolder: string): string {
  const kept = outcomes.filter(({ outcome }) => outcome === 'kept').length;
  return [
    ...outcomes.flatMap(describeOutcome),
    '',
    `Kept a draft for ${kept} of ${plural(outcomes.length, 'requirement')}.${describeSpend(outcomes)}`,
    `Transcripts: ${transcriptFolder}`,
    ...(kept > 0 ? ['No draft scores until `paygym review` accepts it.'] : []),
    ...(kept < outcomes.length ? ['The same command drafts for the rest.'] : []),
  ].join('\n');
}

function describeOutcome({ requirement, outcome, draft, rejections, detail }: DraftOutcome): string[] {
  return [
    `${requirement}: ${HEADLINES[outcome]}${draft ? ` as drafts/${draft}` : ''}`,
    ...rejections.map((rejection, index) => `  try ${index + 1}, ${describeRejection(rejection)}`),
    ...(detail ? [`  ${visibleLine(detail)}`] : []),
  ];
}

/** Says nothing of a figure that is unknown for any call. */
function describeSpend(outcomes: readonly DraftOutcome[]): string {
  const spenders = outcomes.filter(({ usage, unmetered }) => usage || unmetered);
  if (spenders.length === 0 || spenders.some(({ unmetered }) => unmetered)) return '';
  let tokens = 0;
  let costUsd = 0;
  for (const spender of spenders) {
    tokens += (spender.usage?.inputTokens ?? 0) + (spender.usage?.outputTokens ?? 0);
    costUsd += spender.costUsd ?? Number.NaN;
  }
  return ` It took ${plural(tokens, 'token')}${Number.isNaN(costUsd) ? '' : ` and ${formatUsd(costUsd)}`}.`;
}
