import jstat from 'jstat';
import { sum } from '../collections.js';

/** What is taken to be independent: groups of tasks, the items of a task, or trials. */
export type ClusterKind = 'task' | 'item' | 'trial';

/** A 95% interval for the mean beside it. It is cut off where the values end, so it may be lopsided. */
export interface Interval {
  low: number;
  high: number;
  /** 0 for `no-spread`. */
  standardError: number;
  /** `no-spread`: every cluster had the same mean, so Student's t would claim certainty, and a bound stands in. */
  method: 'student-t' | 'no-spread';
}

/** A part of a mean. The weights of one mean add up to 1. */
export interface Observation {
  cluster: string | number;
  weight: number;
  value: number;
}

export interface Spread {
  mean: number;
  /** Each cluster's own mean. */
  clusterMeans: number[];
  /** Null with fewer than two clusters. */
  standardError: number | null;
}

export interface Range {
  min: number;
  max: number;
}

/** Differences smaller than this are rounding. */
export const ROUNDING = 1e-9;
const TAIL = 0.025;

/** The weighted mean and its cluster-robust standard error (Miller 2024, arXiv 2411.00640, with G / (G − 1)). */
export function spreadOf(observations: readonly Observation[]): Spread {
  const byName = new Map<Observation['cluster'], { weight: number; total: number }>();
  for (const { cluster, weight, value } of observations) {
    const sums = byName.get(cluster) ?? { weight: 0, total: 0 };
    sums.weight += weight;
    sums.total += weight * value;
    byName.set(cluster, sums);
  }
  const clusters = [...byName.values()];
  const count = clusters.length;
  const mean = sum(clusters.map(({ total }) => total));
  const squares = sum(clusters.map(({ weight, total }) => (total - weight * mean) ** 2));
  return {
    mean,
    clusterMeans: clusters.map(({ weight, total }) => total / weight),
    standardError: count < 2 ? null : Math.sqrt((squares * count) / (count - 1)),
  };
}

export function intervalOf({ mean, clusterMeans, standardError }: Spread, range: Range): Interval | null {
  if (standardError === null) return null;
  if (standardError < ROUNDING) return boundWithoutSpread(mean, clusterMeans.length, range);
  const margin = jstat.studentt.inv(1 - TAIL, clusterMeans.length - 1) * standardError;
  return {
    low: clamp(mean - margin, range),
    high: clamp(mean + margin, range),
    standardError,
    method: 'student-t',
  };
}

/**
 * Clusters unlike those seen may still make up some share, and may lie at either end of the range. For
 * passes and failures this is the Clopper–Pearson interval.
 */
function boundWithoutSpread(mean: number, count: number, range: Range): Interval {
  const unseenShare = 1 - TAIL ** (1 / count);
  const towards = (end: number): number =>
    Math.abs(end - mean) < ROUNDING ? end : mean + (end - mean) * unseenShare;
  return { low: towards(range.min), high: towards(range.max), standardError: 0, method: 'no-spread' };
}

function clamp(value: number, { min, max }: Range): number {
  return Math.min(max, Math.max(min, value));
}
