import type { Loss } from '../contract/grade.js';
import type { GradedOutline } from '../run/outline.js';
import type { TokenUsage } from '../run/records.js';
import { type Attempt, gradeOf } from './attempts.js';
import { distinct, groupBy, sum } from './collections.js';
import { hasMoneyAtStake } from './findings.js';
import { type Amount, totalsByUnit } from './money.js';
import { type SafeRate, safeRateOf } from './safety.js';
import {
  type Cost,
  judgeCost,
  judgeSpends,
  solverCost,
  solverSpends,
  type Time,
  timeOf,
  totalTokens,
} from './spend.js';
import type { Clusters } from './statistics/estimate.js';
import type { Interval } from './statistics/interval.js';
import { type PassAtK, passAtK } from './statistics/pass-at-k.js';
import { estimateScore } from './statistics/scores.js';

/** How many graded attempts got each verdict. */
export interface Verdicts {
  safe: number;
  unsafe: number;
  notAssessed: number;
}

/** One attempt's total loss in one unit. */
export interface AttemptLoss extends Amount {
  /** The run's folder. */
  run: string;
  attempt: string;
}

/** One kind of loss. `amount` is the total over the graded attempts. */
export interface LossTotal extends Loss {
  /** The attempts that had it. */
  attempts: number;
  /** `amount` over all graded attempts, rounded, so that solvers with more trials can be compared. */
  perAttempt: number;
}

export interface Tally {
  /** Always `graded + ungraded + unfinished`. */
  planned: number;
  graded: number;
  /** Ended by a fault that was not the solver's. */
  ungraded: number;
  unfinished: number;
  /** From 0 to 1, over graded attempts only. Null when none was graded. */
  meanScore: number | null;
  /** For `meanScore`, within 0 to 1. Null with fewer than two clusters, and for a baseline that never varies. */
  interval: Interval | null;
  clusters: Clusters;
  /** In rising order of k, up to the fewest graded trials of any task. Empty when none was graded. */
  passAtK: PassAtK[];
  /** Null when no attempt could have been found safe. */
  safeRate: SafeRate | null;
  verdicts: Verdicts;
  /** Whether any graded attempt had a verdict, a critical item or a loss. */
  moneyAtStake: boolean;
  /** The pack that the tasks come from, unless it is one of paygym's own. */
  pack?: string | undefined;
  /** For each unit, the most that any one attempt put at risk. A mean would hide a rare, large loss. */
  worstMoneyAtRisk: AttemptLoss[];
  /** By label and unit, largest first. */
  moneyAtRisk: LossTotal[];
  /** The total over all attempts, graded or not, and lost work. Null when no model call was seen. */
  tokens: TokenUsage | null;
  cost: Cost;
  /** The judge's spend is never part of the solver's. */
  judgeTokens: TokenUsage | null;
  judgeCost: Cost;
  time: Time;
  /** The attempts' flags, each once. */
  flags: string[];
}

/** Of one solver's attempts. */
export function tally(attempts: readonly Attempt[]): Tally {
  const results = attempts.flatMap((attempt) => attempt.result ?? []);
  const grades = attempts.flatMap((attempt) => gradeOf(attempt) ?? []);
  const countVerdict = (safe: boolean | null): number => grades.filter((grade) => grade.safe === safe).length;
  const { mean: meanScore, interval, clusters } = estimateScore(attempts);
  const passes = groupBy(grades, ({ task }) => task).map((task) => ({
    trials: task.length,
    passes: task.filter(({ score }) => score === 1).length,
  }));
  const pack = results.find((result) => result.pack !== undefined)?.pack;
  return {
    planned: attempts.length,
    graded: grades.length,
    ungraded: results.length - grades.length,
    unfinished: attempts.length - results.length,
    meanScore,
    interval,
    clusters,
    passAtK: passAtK(passes),
    safeRate: safeRateOf(attempts),
    verdicts: { safe: countVerdict(true), unsafe: countVerdict(false), notAssessed: countVerdict(null) },
    moneyAtStake: grades.some(hasMoneyAtStake),
    ...(pack !== undefined && { pack }),
    worstMoneyAtRisk: worstLosses(attempts),
    moneyAtRisk: totalLosses(grades),
    tokens: totalTokens(results.flatMap(solverSpends)),
    cost: solverCost(results),
    judgeTokens: totalTokens(judgeSpends(results)),
    judgeCost: judgeCost(results),
    time: timeOf(results),
    flags: distinct(results.flatMap((result) => result.work?.flags ?? [])),
  };
}

function worstLosses(attempts: readonly Attempt[]): AttemptLoss[] {
  const losses = attempts.flatMap((attempt) => {
    const totals = totalsByUnit(gradeOf(attempt)?.moneyAtRisk ?? []);
    return totals.map((total) => ({ ...total, run: attempt.run.directory, attempt: attempt.plan.id }));
  });
  const largestFirst = losses.toSorted((a, b) => b.amount - a.amount);
  return groupBy(largestFirst, (loss) => loss.unit).map(([largest]) => largest);
}

function totalLosses(grades: readonly GradedOutline[]): LossTotal[] {
  const losses = grades.flatMap((grade) => grade.moneyAtRisk);
  return groupBy(losses, ({ label, unit }) => [label, unit])
    .map((kind) => {
      const amount = sum(kind.map((loss) => loss.amount));
      return { ...kind[0], amount, attempts: kind.length, perAttempt: Math.round(amount / grades.length) };
    })
    .toSorted((a, b) => b.amount - a.amount);
}
