// The Agent Trajectory Interchange Format. Its readers reject unknown keys, so ours go under `extra`.
import { isObject } from '../support/json.js';
import type { CallUsage } from './usage.js';

export interface AtifToolCall {
  tool_call_id: string;
  function_name: string;
  arguments: Record<string, unknown>;
  extra?: { malformed_arguments: unknown };
}

export type AtifContent =
  | string
  | ({ type: 'text'; text: string } | { type: 'image'; source: { media_type: string; path: string } })[];

export interface AtifMetrics {
  prompt_tokens: number;
  completion_tokens: number;
  cached_tokens: number;
  cost_usd?: number;
  extra?: { cache_write_tokens?: number; reasoning_tokens?: number };
}

export interface AtifStep {
  step_id: number;
  timestamp: string;
  source: 'system' | 'user' | 'agent';
  message: string;
  reasoning_content?: string;
  tool_calls?: AtifToolCall[];
  observation?: { results: { source_call_id: string; content: AtifContent }[] };
  metrics?: AtifMetrics;
  is_copied_context?: true;
  extra?: Record<string, unknown>;
}

export interface AtifTrajectory {
  schema_version: 'ATIF-v1.7';
  session_id: string;
  agent: { name: string; version: string; model_name?: string; tool_definitions?: object[] };
  steps: AtifStep[];
  final_metrics: {
    total_steps: number;
    total_prompt_tokens?: number;
    total_completion_tokens?: number;
    total_cached_tokens?: number;
    total_cost_usd?: number;
  };
  extra?: Record<string, object[]>;
}

export function newStep(id: number, source: AtifStep['source'], message: string): AtifStep {
  return { step_id: id, timestamp: new Date().toISOString(), source, message };
}

export function toAtifMetrics(usage: CallUsage, costUsd: number | null): AtifMetrics {
  const extra = {
    ...(usage.cacheWriteTokens ? { cache_write_tokens: usage.cacheWriteTokens } : {}),
    ...(usage.reasoningTokens ? { reasoning_tokens: usage.reasoningTokens } : {}),
  };
  return {
    prompt_tokens: usage.inputTokens,
    completion_tokens: usage.outputTokens,
    cached_tokens: usage.cachedTokens,
    ...(costUsd !== null && { cost_usd: costUsd }),
    ...(Object.keys(extra).length > 0 && { extra }),
  };
}

export function toAtifToolCall({
  id,
  name,
  input,
}: {
  id: string;
  name: string;
  input: unknown;
}): AtifToolCall {
  const call = { tool_call_id: id, function_name: name };
  if (isObject(input)) return { ...call, arguments: input };
  return { ...call, arguments: {}, extra: { malformed_arguments: input } };
}
