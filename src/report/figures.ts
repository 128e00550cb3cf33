// How the statistics are put into words, for every format.

import { formatUsd } from '../support/dollars.js';
import { plural } from '../support/text.js';
import type { SafeRate } from './safety.js';
import type { Cost } from './spend.js';
import type { Clusters } from './statistics/estimate.js';
import { type Interval, ROUNDING } from './statistics/interval.js';
import type { PairCounts, PairedDifference } from './statistics/pairs.js';
import { formatScore, NO_VALUE } from './wording.js';

const CLUSTER_NOUNS: Readonly<Record<Clusters['by'], string>> = {
  task: 'task cluster',
  item: 'item',
  trial: 'trial',
};

/** In whole percents, rounded outwards, so that it never looks narrower than it is. */
export function formatInterval(interval: Interval | null): string {
  if (!interval) return NO_VALUE;
  return `${Math.floor(interval.low * 100 + ROUNDING)}–${Math.ceil(interval.high * 100 - ROUNDING)}%`;
}

export function formatClusters({ by, count }: Clusters): string {
  return plural(count, CLUSTER_NOUNS[by]);
}

/** A difference of scores in percentage points, with its sign. Only no difference reads 0. */
export function formatPoints(difference: number | null): string {
  if (difference === null) return NO_VALUE;
  const points = Math.abs(difference) * 100;
  if (points < ROUNDING) return '0';
  return (difference > 0 ? '+' : '−') + (points < 0.1 ? points.toPrecision(1) : points.toFixed(1));
}

export function formatPointsInterval(interval: Interval | null): string {
  return interval ? `${formatPoints(interval.low)} to ${formatPoints(interval.high)}` : NO_VALUE;
}

export function describeDifference({ difference, interval, clusters }: PairedDifference): string {
  if (difference === null) return NO_VALUE;
  const points = `${formatPoints(difference)} points`;
  if (!interval) return points;
  return `${points} (95%: ${formatPointsInterval(interval)}, over ${formatClusters(clusters)})`;
}

export function formatPairs({ improved, tied, worse, dropped }: PairCounts): string {
  const counts = `${improved} improved, ${tied} tied, ${worse} worse`;
  return dropped > 0 ? `${counts}; ${dropped} dropped for want of a grade` : counts;
}

/** One sentence. `names` are what to call the two sides at the start of it. */
export function describeWinner(
  { winner, interval, pairs }: PairedDifference,
  names: { first: string; second: string },
): string {
  if (winner) return `${names[winner]} scores higher.`;
  if (pairs.compared === 0) return 'No winner: no pair has two grades.';
  if (!interval) return 'No winner: an interval needs more trials or tasks.';
  if (interval.low <= 0 && interval.high >= 0) return 'No winner: the interval holds zero.';
  return 'No winner: too few tasks or trials differ.';
}

export const SKILL_SIDES = {
  first: 'The agent without the skill',
  second: 'The agent with the skill',
} as const;

export function formatSafeRate(safeRate: SafeRate | null): string {
  return formatScore(safeRate?.rate ?? null);
}

export function formatCost({ status, totalUsd, atLeastUsd }: Cost): string {
  if (totalUsd !== null) return formatUsd(totalUsd);
  if (status === 'none') return NO_VALUE;
  return atLeastUsd !== null && atLeastUsd >= 0.01 ? `over ${formatUsd(atLeastUsd)}` : 'unknown';
}

export function formatDuration(durationMs: number | null): string {
  if (durationMs === null) return NO_VALUE;
  if (durationMs < 1000) return '<1s';
  const seconds = Math.round(durationMs / 1000);
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
