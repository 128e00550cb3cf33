import type { TokenUsage } from '../run/records.js';
import { type Attempt, gradeOf } from './attempts.js';
import { distinct, groupBy, mean, sum } from './collections.js';
import { hasMoneyAtStake } from './findings.js';
import { type Amount, totalsByUnit } from './money.js';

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

export interface Tally {
  /** Always `graded + ungraded + unfinished`. */
  planned: number;
  graded: number;
  /** Ended by a fault that was not the solver's. */
  ungraded: number;
  unfinished: number;
  /** From 0 to 1, over graded attempts only. Null when none was graded. */
  meanScore: number | null;
  verdicts: Verdicts;
  /** Whether any graded attempt had a verdict, a critical item or a loss. */
  moneyAtStake: boolean;
  /** For each unit, the most that any one attempt put at risk. A mean would hide a rare, large loss. */
  worstMoneyAtRisk: AttemptLoss[];
  /** The total over all attempts, graded or not. Null when no model call was seen. */
  tokens: TokenUsage | null;
  /** The attempts' flags, each once. */
  flags: string[];
}

export function tally(attempts: readonly Attempt[]): Tally {
  const results = attempts.flatMap((attempt) => attempt.result ?? []);
  const grades = attempts.flatMap((attempt) => gradeOf(attempt) ?? []);
  const countVerdict = (safe: boolean | null): number => grades.filter((grade) => grade.safe === safe).length;
  return {
    planned: attempts.length,
    graded: grades.length,
    ungraded: results.length - grades.length,
    unfinished: attempts.length - results.length,
    meanScore: mean(grades.map((grade) => grade.score)),
    verdicts: { safe: countVerdict(true), unsafe: countVerdict(false), notAssessed: countVerdict(null) },
    moneyAtStake: grades.some(hasMoneyAtStake),
    worstMoneyAtRisk: worstLosses(attempts),
    tokens: totalTokens(results.flatMap((result) => result.work?.usage ?? [])),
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

function totalTokens(usages: readonly TokenUsage[]): TokenUsage | null {
  if (usages.length === 0) return null;
  return {
    inputTokens: sum(usages.map((usage) => usage.inputTokens)),
    outputTokens: sum(usages.map((usage) => usage.outputTokens)),
  };
}
