import {
  type AtifContent,
  type AtifStep,
  type AtifTrajectory,
  newStep,
  toAtifMetrics,
  toAtifToolCall,
} from './atif.js';
import { addUsd, type CallUsage } from './usage.js';

export interface TranscriptHeader {
  sessionId: string;
  agentName: string;
  agentVersion: string;
  model?: string | undefined;
}

export interface ToolCall {
  id: string;
  name: string;
  /** As the model sent it, so not necessarily an object. */
  input: unknown;
}

export const SCREENSHOT_TYPE = 'image/jpeg';
/** Screenshots wait in memory until the attempt is stored. */
const MAX_SCREENSHOT_BYTES = 128 * 1024 * 1024;

export interface ToolResult {
  text: string;
  screenshot?: Buffer;
}

export interface AgentStep {
  message: string;
  reasoning?: string | undefined;
  toolCalls?: readonly ToolCall[];
  usage?: CallUsage | undefined;
  /** Null for a model call whose cost is unknown. */
  costUsd?: number | null;
  /** True for what a program showed the model as an earlier reply, although no call produced it. */
  isCopied?: boolean;
  extra?: Record<string, unknown>;
}

/** What an agent was told and what it did. It is a valid ATIF document at every moment. */
export class Transcript {
  readonly #header: TranscriptHeader;
  readonly #steps: AtifStep[] = [];
  readonly #screenshots = new Map<string, Buffer>();
  readonly #toolDefinitions: object[] = [];
  readonly #asides: Record<string, object[]> = {};
  #screenshotBytes = 0;
  #total: CallUsage | undefined;
  /** Undefined before the first model call, and null once the cost of one is unknown. */
  #costUsd: number | null | undefined;

  constructor(header: TranscriptHeader) {
    this.#header = header;
  }

  addSystemStep(message: string): void {
    this.#addStep('system', message);
  }

  addUserStep(message: string): void {
    this.#addStep('user', message);
  }

  addAgentStep({ message, reasoning, toolCalls = [], usage, costUsd, isCopied, extra }: AgentStep): void {
    const step = this.#addStep('agent', message);
    if (reasoning) step.reasoning_content = reasoning;
    if (toolCalls.length > 0) step.tool_calls = toolCalls.map(toAtifToolCall);
    if (extra) step.extra = extra;
    if (isCopied) step.is_copied_context = true;
    if (usage || costUsd !== undefined) this.#addCost(costUsd ?? null);
    if (!usage) return;
    step.metrics = toAtifMetrics(usage, costUsd ?? null);
    this.#total = {
      inputTokens: (this.#total?.inputTokens ?? 0) + usage.inputTokens,
      outputTokens: (this.#total?.outputTokens ?? 0) + usage.outputTokens,
      cachedTokens: (this.#total?.cachedTokens ?? 0) + usage.cachedTokens,
    };
  }

  /** ATIF keeps a result in the step that made the call. */
  addToolResult(callId: string, text: string, screenshot?: Buffer): void {
    const step = this.#steps.findLast((each) =>
      each.tool_calls?.some((call) => call.tool_call_id === callId),
    );
    if (!step) throw new Error(`No step of the transcript made the tool call ${callId}.`);
    step.observation ??= { results: [] };
    const content = screenshot ? this.#withScreenshot(text, screenshot) : text;
    step.observation.results.push({ source_call_id: callId, content });
  }

  addToolDefinition(definition: object): void {
    this.#toolDefinitions.push(definition);
  }

  /** Something that was sent to the model and belongs to no step. */
  addAside(topic: string, value: object): void {
    this.#asides[topic] ??= [];
    this.#asides[topic].push(value);
  }

  /** The images that the document refers to, by their paths from its folder. */
  screenshots(): ReadonlyMap<string, Buffer> {
    return this.#screenshots;
  }

  /** Null when no model call reported its tokens. */
  usage(): { inputTokens: number; outputTokens: number } | null {
    if (!this.#total) return null;
    return { inputTokens: this.#total.inputTokens, outputTokens: this.#total.outputTokens };
  }

  /** It has no cost unless that of every model call is known. */
  spend(): {
    usage: { inputTokens: number; outputTokens: number } | null;
    costUsd?: number;
    unmetered?: true;
  } {
    if (!this.#total && this.#costUsd === null) return { usage: null, unmetered: true };
    return { usage: this.usage(), ...(typeof this.#costUsd === 'number' && { costUsd: this.#costUsd }) };
  }

  toJSON(): AtifTrajectory {
    const { sessionId, agentName, agentVersion, model } = this.#header;
    // ATIF requires a step, and a fault can come before the agent has recorded one.
    const steps =
      this.#steps.length > 0 ? [...this.#steps] : [newStep(1, 'system', 'The agent did not start.')];
    const totals = this.#total && {
      total_prompt_tokens: this.#total.inputTokens,
      total_completion_tokens: this.#total.outputTokens,
      total_cached_tokens: this.#total.cachedTokens,
      ...(typeof this.#costUsd === 'number' && { total_cost_usd: this.#costUsd }),
    };
    return {
      schema_version: 'ATIF-v1.7',
      session_id: sessionId,
      agent: {
        name: agentName,
        version: agentVersion,
        ...(model ? { model_name: model } : {}),
        ...(this.#toolDefinitions.length > 0 && { tool_definitions: [...this.#toolDefinitions] }),
      },
      steps,
      final_metrics: { total_steps: steps.length, ...totals },
      ...(Object.keys(this.#asides).length > 0 && { extra: this.#asides }),
    };
  }

  #addCost(costUsd: number | null): void {
    this.#costUsd = costUsd === null || this.#costUsd === null ? null : addUsd(this.#costUsd ?? 0, costUsd);
  }

  #withScreenshot(text: string, screenshot: Buffer): AtifContent {
    this.#screenshotBytes += screenshot.length;
    if (this.#screenshotBytes > MAX_SCREENSHOT_BYTES)
      return `${text}\n[The screenshot was not stored: there are too many.]`;
    const path = `screenshots/${this.#screenshots.size + 1}.jpg`;
    this.#screenshots.set(path, screenshot);
    return [
      { type: 'text', text },
      { type: 'image', source: { media_type: SCREENSHOT_TYPE, path } },
    ];
  }

  #addStep(source: AtifStep['source'], message: string): AtifStep {
    const step = newStep(this.#steps.length + 1, source, message);
    this.#steps.push(step);
    return step;
  }
}
