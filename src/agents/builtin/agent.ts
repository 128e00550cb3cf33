import type { Agent, AgentJob, AgentStop } from '../agent.js';
import type { Endpoint } from '../endpoint.js';
import type { RetryPolicy } from './retry.js';
import type { Tool } from './tools/tool.js';

export interface BuiltinOptions {
  /** Replaces the standard tools. */
  tools?: readonly Tool[];
  retry?: Partial<RetryPolicy>;
}

export function builtinAgent(endpoint: Endpoint, options: BuiltinOptions = {}): Agent {
  return {
    name: 'builtin',
    model: endpoint.name,
    baseline: false,
    async work(job: AgentJob): Promise<AgentStop> {
      // The AI SDK is slow to load and large, and most commands never call a model.
      const { runLoop } = await import('./loop.js');
      return runLoop(job, endpoint, options);
    },
  };
}
