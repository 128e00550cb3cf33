// Chooses the clusters for a mean of task means.

import type { Attempt } from '../attempts.js';
import { type Group, groupBy, mean } from '../collections.js';
import {
  type ClusterKind,
  type Interval,
  intervalOf,
  type Observation,
  type Range,
  ROUNDING,
  type Spread,
  spreadOf,
} from './interval.js';

/** What an interval rests on. */
export interface Clusters {
  by: ClusterKind;
  count: number;
}

/** An attempt's score, or the difference between those of a pair. */
export interface Measurement {
  attempt: Attempt;
  value: number;
  /** The same by item, with shares that add up to 1. Only for a task whose items are the clusters. */
  parts?: { item: string; share: number; value: number }[];
}

export interface Estimate {
  mean: number | null;
  interval: Interval | null;
  clusters: Clusters;
  clusterMeans: number[];
}

interface Weighted extends Measurement {
  weight: number;
  trial: string;
}

/** Chance alone makes the trials' standard error this many times the items' in under 5% of runs. */
const ATTEMPT_EFFECT_RATIO = 2;

/** The mean of the task means, so that a task with more trials weighs no more, and its interval. */
export function estimate(measurements: readonly Measurement[], range: Range): Estimate {
  const tasks = groupBy(measurements, ({ attempt }) => attempt.task);
  const taskMeans = tasks.flatMap((task) => mean(task.map(({ value }) => value)) ?? []);
  const { by, spread } = chooseClusters(tasks.flatMap((task) => weigh(task, tasks.length)));
  return {
    mean: mean(taskMeans),
    interval: intervalOf(spread, range),
    clusters: { by, count: spread.clusterMeans.length },
    clusterMeans: spread.clusterMeans,
  };
}

function weigh(task: Group<Measurement>, taskCount: number): Weighted[] {
  const weight = 1 / (taskCount * task.length);
  // Pooled runs may repeat a seed, and each repeat is a trial of its own.
  return groupBy(task, ({ attempt }) => attempt.plan.seed).flatMap((repeats) =>
    repeats
      .toSorted((a, b) => a.attempt.place.localeCompare(b.attempt.place, 'en'))
      .map((one, repeat) => ({ ...one, weight, trial: `${one.attempt.plan.seed}/${repeat}` })),
  );
}

function chooseClusters(measurements: readonly Weighted[]): { by: ClusterKind; spread: Spread } {
  const declared = spreadOf(declaredObservations(measurements));
  const trials = spreadOf(
    measurements.map(({ trial, weight, value }) => ({ cluster: trial, weight, value })),
  );
  if (declared.standardError === null) return { by: 'trial', spread: trials };
  if (!measurements.some(({ parts }) => parts)) return { by: 'task', spread: declared };

  // When whole attempts succeed or fail together, their items are not independent.
  const explained = ATTEMPT_EFFECT_RATIO * declared.standardError + ROUNDING;
  const attemptsDiffer = trials.standardError !== null && trials.standardError > explained;
  return attemptsDiffer ? { by: 'trial', spread: trials } : { by: 'item', spread: declared };
}

function declaredObservations(measurements: readonly Weighted[]): Observation[] {
  const observations: Observation[] = [];
  const itemsByScope = new Map<string, Map<string, number>>();
  let itemCount = 0;
  for (const { attempt, weight, value, parts } of measurements) {
    const { cluster, itemClusters } = attempt.design;
    if (!parts) {
      observations.push({ cluster, weight, value });
      continue;
    }
    // Items are numbered, because a name for each would take most of a large summary's time.
    const scope = itemClusters === 'seeded' ? `${attempt.task}\n${attempt.plan.seed}` : attempt.task;
    const numbers = itemsByScope.get(scope) ?? new Map<string, number>();
    itemsByScope.set(scope, numbers);
    for (const part of parts) {
      const number = numbers.get(part.item) ?? itemCount++;
      numbers.set(part.item, number);
      observations.push({ cluster: number, weight: weight * part.share, value: part.value });
    }
  }
  return observations;
}
