import { z } from 'zod';
import { Fault, messageOf } from '../../../support/errors.js';
import { isObject } from '../../../support/json.js';
import type { AgentJob } from '../../agent.js';
import type { ToolCall, ToolResult } from '../../transcript.js';
import type { AgentClock } from '../clock.js';

export interface ToolContext {
  readonly job: AgentJob;
  readonly clock: AgentClock;
}

export interface Tool<Input = unknown> {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType<Input>;
  /** A call that succeeds is the agent's last. */
  readonly endsWork?: boolean;
  /** The text for the model. The model is also shown the message of any error but a `Fault`. */
  run(input: Input, context: ToolContext): Promise<string | ToolResult> | string;
}

export interface ToolOutcome extends ToolResult {
  endsWork: boolean;
}

/** Infers the type of `run`'s input from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

/** Runs one call. The model's own mistakes come back as text, so that it can correct them. */
export async function callTool(
  tools: readonly Tool[],
  call: ToolCall,
  context: ToolContext,
): Promise<ToolOutcome> {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    return mistake(
      `there is no tool "${call.name}". The tools are ${tools.map(({ name }) => name).join(', ')}.`,
    );
  }
  if (!isObject(call.input)) {
    return mistake(
      `the arguments of ${tool.name} were not a complete JSON object. If they were long, send less at once.`,
    );
  }
  const input = tool.schema.safeParse(call.input);
  if (!input.success) return mistake(`invalid arguments for ${tool.name}.\n${z.prettifyError(input.error)}`);

  try {
    const result = await tool.run(input.data, context);
    return { ...(typeof result === 'string' ? { text: result } : result), endsWork: tool.endsWork === true };
  } catch (error) {
    context.job.signal.throwIfAborted();
    if (error instanceof Fault) throw error;
    return mistake(messageOf(error));
  }
}

function mistake(message: string): ToolOutcome {
  return { text: `Error: ${message}`, endsWork: false };
}
