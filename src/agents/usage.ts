import { amountOf, objectOf } from './loose-json.js';

/** What a provider says that one call took. */
export interface CallUsage {
  /** Includes those read from the cache and those written to it. */
  inputTokens: number;
  /** Includes reasoning. */
  outputTokens: number;
  /** Read from the cache. */
  cachedTokens: number;
  cacheWriteTokens?: number;
  /** The part of the writes that is kept for an hour, which costs more. */
  longCacheWriteTokens?: number;
  reasoningTokens?: number;
  reportedCostUsd?: number;
}

export const CHARACTERS_PER_TOKEN = 4;

/** Sums costs without the noise of binary fractions, so that ten calls of $0.10 reach a limit of $1. */
export function addUsd(first: number, second: number): number {
  return Number((first + second).toFixed(12));
}

/** The input by how it is billed. The parts add up to the whole, even if a server's figures do not. */
export function splitInput(usage: CallUsage): { fresh: number; read: number; written: number } {
  const read = Math.min(usage.cachedTokens, usage.inputTokens);
  const written = Math.min(usage.cacheWriteTokens ?? 0, usage.inputTokens - read);
  return { fresh: usage.inputTokens - read - written, read, written };
}

/** The figures of a provider's own usage object that bear on the bill, beyond the counts of tokens. */
export function billingDetails(raw: unknown): Pick<CallUsage, 'longCacheWriteTokens' | 'reportedCostUsd'> {
  const { cost, is_byok, cost_details, cache_creation } = objectOf(raw);
  // With the user's own key at OpenRouter, `cost` is only its fee.
  const upstreamUsd = is_byok ? amountOf(objectOf(cost_details).upstream_inference_cost) : 0;
  return {
    longCacheWriteTokens: amountOf(objectOf(cache_creation).ephemeral_1h_input_tokens),
    reportedCostUsd: typeof cost === 'number' && cost >= 0 ? cost + upstreamUsd : undefined,
  };
}
