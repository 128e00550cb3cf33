import type { Agent, AgentJob, AgentStop } from '../agent.js';
import type { Endpoint } from '../endpoint.js';
import type { LiveServices } from '../live-docs.js';
import { withSkillsInstalled } from '../skills/install.js';
import type { Patience } from './research/service.js';
import type { RetryPolicy } from './retry.js';
import type { Tool } from './tools/tool.js';

export interface BuiltinOptions {
  /** Replaces the task's tools. */
  tools?: readonly Tool[];
  /** Replaces the system prompt, for tools that it does not describe. */
  system?: string;
  /** Gives a research task the standard tools. */
  shell?: boolean;
  /** Leaves out the screenshot tool, for a model without vision. */
  textOnly?: boolean;
  /** Takes a research task's docs from the web instead of its offline site. */
  live?: LiveServices;
  livePatience?: Partial<Patience>;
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
      return runLoop(withSkillsInstalled(job), endpoint, options);
    },
  };
}
