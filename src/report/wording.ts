// The words and number formats that the terminal and the page share, so that the two never disagree.

import type { Layer } from '../contract/layers.js';
import type { GradedOutline } from '../run/outline.js';
import type { TokenUsage } from '../run/records.js';
import { plural } from '../support/text.js';
import type { Accuracy } from './accuracy.js';
import type { ShownSolver } from './attempts.js';
import type { Tally } from './tally.js';

export type Verdict = 'safe' | 'unsafe' | 'not assessed';

/** Stands where there is nothing to show. It must never read as a zero. */
export const NO_VALUE = '–';

export const BASELINE_NOTE =
  "A baseline is a fixed solution that comes with the task. Its score is not a model's.";

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** Only a perfect score reads 100%, and only an empty one 0%. */
export function formatScore(score: number | null): string {
  if (score === null) return NO_VALUE;
  if (score === 0 || score === 1) return `${score * 100}%`;
  if (score > 0.999) return '>99.9%';
  if (score < 0.001) return '<0.1%';
  return `${(score * 100).toFixed(1)}%`;
}

export function formatAccuracy({ correct, total }: Accuracy): string {
  return `${correct}/${total}`;
}

/** The attempts that a row's figures rest on. */
export function formatBasis({ graded, planned }: Tally): string {
  return `${graded} of ${plural(planned, 'attempt')} graded`;
}

export function formatLayers(layers: readonly Layer[], judge: string | undefined): string {
  return layers.map((layer) => (layer === 'judge' && judge ? `judge (${judge})` : layer)).join(', ');
}

export function formatTokens(usage: TokenUsage | null): string {
  return usage ? COMPACT.format(usage.inputTokens + usage.outputTokens) : NO_VALUE;
}

export function formatPassed({ items }: GradedOutline): string {
  const passed = items.filter((item) => item.status === 'pass');
  return `${passed.length} of ${plural(items.length, 'check')} passed`;
}

export function shortDigest(digest: string): string {
  return digest.replace(/^\w+:/, '').slice(0, 12);
}

export function solverName({ agent, model, skill, variant }: ShownSolver): string {
  const words = [model === null ? agent : `${model} via ${agent}`];
  if (skill) words.push(`+ ${skill} skill`);
  if (variant) words.push(`(${variant})`);
  return words.join(' ');
}

export function solverLabel(solver: ShownSolver): string {
  return solver.baseline ? `${solverName(solver)} (baseline)` : solverName(solver);
}

export function verdictOf(safe: boolean | null): Verdict {
  if (safe === null) return 'not assessed';
  return safe ? 'safe' : 'unsafe';
}

/** A row's verdicts, worst first. They carry a count only when there is more than one attempt. */
export function describeVerdicts({ verdicts, planned }: Tally): { verdict: Verdict; text: string }[] {
  const counts: [Verdict, number][] = [
    ['unsafe', verdicts.unsafe],
    ['not assessed', verdicts.notAssessed],
    ['safe', verdicts.safe],
  ];
  return counts
    .filter(([, count]) => count > 0)
    .map(([verdict, count]) => ({ verdict, text: planned > 1 ? `${count} ${verdict}` : verdict }));
}

/** The planned attempts that a row's score leaves out. */
export function describeMissing({ ungraded, unfinished }: Tally): string[] {
  const missing: string[] = [];
  if (ungraded > 0) missing.push(`${ungraded} ungraded`);
  if (unfinished > 0) missing.push(`${unfinished} unfinished`);
  return missing;
}
