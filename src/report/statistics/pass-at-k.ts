import { sum } from '../collections.js';

/** A pass is a score of 1. Both figures are means over tasks, from 0 to 1. */
export interface PassAtK {
  k: number;
  /** pass@k: the chance that at least one of k trials passes (Chen 2021, arXiv 2107.03374). */
  any: number;
  /** pass^k: the chance that all k pass (Yao 2024, arXiv 2406.12045). */
  all: number;
}

export interface TaskPasses {
  trials: number;
  passes: number;
}

const LISTED_IN_FULL = 10;

/** For each k up to 10, and for the largest. Neither figure exists for a k above any task's trials. */
export function passAtK(tasks: readonly TaskPasses[]): PassAtK[] {
  if (tasks.length === 0) return [];
  const largest = Math.min(...tasks.map(({ trials }) => trials));
  const sizes = Array.from({ length: Math.min(largest, LISTED_IN_FULL) }, (_unused, index) => index + 1);
  if (largest > LISTED_IN_FULL) sizes.push(largest);

  const overTasks = (chance: (task: TaskPasses) => number): number => sum(tasks.map(chance)) / tasks.length;
  return sizes.map((k) => ({
    k,
    any: overTasks(({ trials, passes }) => 1 - chanceAllAmong(trials - passes, trials, k)),
    all: overTasks(({ trials, passes }) => chanceAllAmong(passes, trials, k)),
  }));
}

/** C(some, k) / C(total, k), as a product so that it cannot overflow. */
function chanceAllAmong(some: number, total: number, k: number): number {
  if (some < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (some - drawn) / (total - drawn);
  return chance;
}
