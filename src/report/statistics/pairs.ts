import { type Attempt, gradeOf } from '../attempts.js';
import { groupBy, mean } from '../collections.js';
import { type Clusters, estimate, type Measurement } from './estimate.js';
import { type Interval, ROUNDING } from './interval.js';
import { measureScore } from './scores.js';

export interface Pair {
  first: Attempt;
  second: Attempt;
}

export interface PairCounts {
  /** The pairs with two grades: `improved + tied + worse`. */
  compared: number;
  /** The second scored higher. */
  improved: number;
  tied: number;
  worse: number;
  /** Left out, because a side was ungraded or unfinished. */
  dropped: number;
}

/** Two solvers on the same attempts. Every mean is a mean of task means, over the compared pairs only. */
export interface PairedDifference {
  firstScore: number | null;
  secondScore: number | null;
  /** Second minus first, from −1 to 1. Null when no pair was compared. */
  difference: number | null;
  /** For `difference`. Null with fewer than two clusters. */
  interval: Interval | null;
  clusters: Clusters;
  pairs: PairCounts;
  /** Null when there is no interval, when it holds zero, or when fewer than three clusters differ. */
  winner: 'first' | 'second' | null;
}

/** Whether two attempts may be paired, given as what they must have in common. */
export type PairKey = (attempt: Attempt) => unknown;

/** Equal solvers that pass half the time agree in two clusters once in 8 runs, and in three once in 32. */
const FEWEST_DIFFERING_CLUSTERS = 3;

/** Pairs attempts by each key in turn, so the strictest goes first. An attempt is used once at most. */
export function pairUp(
  firsts: readonly Attempt[],
  seconds: readonly Attempt[],
  keys: readonly PairKey[],
): Pair[] {
  const freeFirsts = new Set(inFixedOrder(firsts));
  const freeSeconds = new Set(inFixedOrder(seconds));
  const pairs: Pair[] = [];
  for (const key of keys) {
    const textOf = (attempt: Attempt): string => JSON.stringify(key(attempt));
    const queues = new Map(groupBy([...freeFirsts], textOf).map((queue) => [textOf(queue[0]), queue]));
    for (const second of freeSeconds) {
      const first = queues.get(textOf(second))?.shift();
      if (!first) continue;
      pairs.push({ first, second });
      freeFirsts.delete(first);
      freeSeconds.delete(second);
    }
  }
  return pairs;
}

export function pairedDifference(pairs: readonly Pair[]): PairedDifference {
  const compared = pairs.flatMap(({ first, second }) => {
    const [firstGrade, secondGrade] = [gradeOf(first), gradeOf(second)];
    if (!firstGrade || !secondGrade) return [];
    return [{ first: measureScore(first, firstGrade), second: measureScore(second, secondGrade) }];
  });
  const differences = compared.map(({ first, second }) => subtract(second, first));
  const { mean: difference, interval, clusters, clusterMeans } = estimate(differences, { min: -1, max: 1 });
  const improved = differences.filter(({ value }) => value > ROUNDING).length;
  const worse = differences.filter(({ value }) => value < -ROUNDING).length;
  return {
    firstScore: meanOfTasks(compared.map(({ first }) => first)),
    secondScore: meanOfTasks(compared.map(({ second }) => second)),
    difference,
    interval,
    clusters,
    pairs: {
      compared: compared.length,
      improved,
      tied: compared.length - improved - worse,
      worse,
      dropped: pairs.length - compared.length,
    },
    winner: winnerOf(interval, clusterMeans),
  };
}

/** Scores play no part in it, nor does the order in which runs were named. */
function inFixedOrder(attempts: readonly Attempt[]): Attempt[] {
  return attempts.toSorted((a, b) => a.plan.seed - b.plan.seed || a.place.localeCompare(b.place, 'en'));
}

function subtract(second: Measurement, first: Measurement): Measurement {
  const earlier = new Map(first.parts?.map(({ item, value }) => [item, value]));
  return {
    attempt: second.attempt,
    value: second.value - first.value,
    parts: second.parts?.map((part) => ({ ...part, value: part.value - (earlier.get(part.item) ?? 0) })),
  };
}

function meanOfTasks(measurements: readonly Measurement[]): number | null {
  const tasks = groupBy(measurements, ({ attempt }) => attempt.task);
  return mean(tasks.flatMap((task) => mean(task.map(({ value }) => value)) ?? []));
}

function winnerOf(interval: Interval | null, clusterMeans: readonly number[]): PairedDifference['winner'] {
  const differing = clusterMeans.filter((value) => Math.abs(value) > ROUNDING).length;
  if (!interval || differing < FEWEST_DIFFERING_CLUSTERS) return null;
  if (interval.low > 0) return 'second';
  return interval.high < 0 ? 'first' : null;
}
