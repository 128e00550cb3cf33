import type { ResultOutline } from '../run/outline.js';
import type { Spend, TokenUsage } from '../run/records.js';
import { mean, sum } from './collections.js';

/** In US dollars. An unknown price is never counted as 0. */
export interface Cost {
  /** `partial`: only some calls have a price. `none`: no model call was seen. */
  status: 'known' | 'partial' | 'unknown' | 'none';
  /** All that was spent, with ungraded attempts and lost work. Null unless `status` is `known`. */
  totalUsd: number | null;
  /** The part that has a price, so the least that was spent. Null when no part has one. */
  atLeastUsd: number | null;
  /** The mean of the graded attempts, without lost work: what a score cost. Null unless all of it is known. */
  perAttemptUsd: number | null;
}

/** Attempts run side by side, so a total is more than the time on the clock. Null when nothing was timed. */
export interface Time {
  /** The agent's work, over the attempts in which it finished. */
  totalMs: number | null;
  perAttemptMs: number | null;
  gradingMs: number | null;
}

export function solverSpends({ work, lostSpend }: ResultOutline): Spend[] {
  return [work, lostSpend].flatMap((spend) => spend ?? []);
}

export function solverCost(results: readonly ResultOutline[]): Cost {
  const graded = results.filter(({ outcome }) => outcome === 'graded');
  return costOf(
    results.flatMap(solverSpends),
    graded.flatMap(({ work }) => work ?? []),
  );
}

export function judgeCost(results: readonly ResultOutline[]): Cost {
  const graded = results.filter(({ outcome }) => outcome === 'graded');
  return costOf(judgeSpends(results), judgeSpends(graded));
}

export function judgeSpends(results: readonly ResultOutline[]): Spend[] {
  return results.flatMap(({ judge }) => judge ?? []);
}

export function totalTokens(spends: readonly Spend[]): TokenUsage | null {
  const usages = spends.flatMap(({ usage }) => usage ?? []);
  if (usages.length === 0) return null;
  return {
    inputTokens: sum(usages.map((usage) => usage.inputTokens)),
    outputTokens: sum(usages.map((usage) => usage.outputTokens)),
  };
}

export function timeOf(results: readonly ResultOutline[]): Time {
  const work = results.flatMap((result) => result.work?.durationMs ?? []);
  return {
    totalMs: work.length === 0 ? null : sum(work),
    perAttemptMs: mean(work),
    gradingMs: results.length === 0 ? null : sum(results.map(({ durationMs }) => durationMs)),
  };
}

function costOf(all: readonly Spend[], ofGraded: readonly Spend[]): Cost {
  const status = statusOf(all);
  const atLeastUsd = status === 'known' || status === 'partial' ? pricedTotal(all) : null;
  return {
    status,
    totalUsd: status === 'known' ? atLeastUsd : null,
    atLeastUsd,
    perAttemptUsd: statusOf(ofGraded) === 'known' ? pricedTotal(ofGraded) / ofGraded.length : null,
  };
}

function statusOf(spends: readonly Spend[]): Cost['status'] {
  const hasPriced = spends.some(({ costUsd }) => costUsd !== undefined);
  const hasUnpriced = spends.some(
    ({ usage, costUsd, unmetered }) => unmetered || (usage !== null && costUsd === undefined),
  );
  if (hasUnpriced) return hasPriced ? 'partial' : 'unknown';
  return hasPriced ? 'known' : 'none';
}

function pricedTotal(spends: readonly Spend[]): number {
  return sum(spends.flatMap(({ costUsd }) => costUsd ?? []));
}
