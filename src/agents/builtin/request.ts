import {
  type AssistantModelMessage,
  jsonSchema,
  type LanguageModelUsage,
  type ModelMessage,
  type StepResult,
  streamText,
  type ToolSet,
  zodSchema,
} from 'ai';
import { isObject } from '../../support/json.js';
import type { AgentStop } from '../agent.js';
import type { AgentStep, ToolCall } from '../transcript.js';
import { billingDetails, type CallUsage } from '../usage.js';
import type { AgentClock } from './clock.js';
import type { Connection } from './connection.js';
import { SilenceError } from './failure.js';
import { withReasoningDetails } from './reasoning-details.js';
import type { Tool } from './tools/tool.js';

export interface ModelRequest {
  connection: Connection;
  system: string;
  messages: readonly ModelMessage[];
  tools: readonly Tool[];
  clock: AgentClock;
  /** How long the model may produce nothing. */
  silenceMs: number;
  signal: AbortSignal;
}

export interface Reply {
  step: AgentStep & { toolCalls: readonly ToolCall[] };
  /** For the history, with the provider's reasoning metadata. Empty for an empty reply. */
  messages: AssistantModelMessage[];
  ending: 'complete' | 'cut-off' | 'malformed-call' | 'context-full' | 'refused';
}

export type Answer = { kind: 'reply'; reply: Reply } | { kind: 'stop'; stop: AgentStop };

/** Streams one reply, once. Throws whatever went wrong, for the retrier to judge. */
export async function requestReply(request: ModelRequest): Promise<Answer> {
  const { connection, clock, signal, silenceMs } = request;
  const cancel = new AbortController();
  const interrupt = (): void => cancel.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', interrupt);
  const silence = setTimeout(() => cancel.abort(new SilenceError(silenceMs)), silenceMs);

  try {
    const result = streamText({
      model: connection.model,
      system: request.system,
      messages: markForCaching(request.messages, connection),
      tools: declareTools(request.tools, connection),
      maxOutputTokens: connection.maxOutputTokens,
      providerOptions: connection.providerOptions,
      maxRetries: 0,
      abortSignal: cancel.signal,
      // Errors are read from the stream below. The default handler would print them, keys and all.
      onError: () => {},
    });
    for await (const part of result.fullStream) {
      cancel.signal.throwIfAborted();
      if (part.type === 'error') throw part.error;
      silence.refresh();
      // Only output shows that the call is healthy. A deadline that passes in silence may be the provider's doing.
      if (part.type.endsWith('-delta') && clock.ranOut())
        return { kind: 'stop', stop: { stoppedBy: 'time' } };
    }
    const [step] = await result.steps;
    if (!step || (step.finishReason === 'other' && step.rawFinishReason === undefined)) {
      throw new Error('the reply ended before it was complete');
    }
    return { kind: 'reply', reply: toReply(step) };
  } catch (error) {
    throw cancel.signal.aborted ? cancel.signal.reason : error;
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', interrupt);
    cancel.abort();
  }
}

function markForCaching(messages: readonly ModelMessage[], { cacheMarker }: Connection): ModelMessage[] {
  const newest = messages.at(-1);
  if (!cacheMarker || !newest) return [...messages];
  return [...messages.slice(0, -1), { ...newest, providerOptions: cacheMarker }];
}

/** Declared without validation or `execute`: the loop does both, so that calls run in order. */
function declareTools(tools: readonly Tool[], { strictTools }: Connection): ToolSet {
  const declared: ToolSet = {};
  for (const { name, description, schema } of tools) {
    declared[name] = {
      description,
      inputSchema: jsonSchema(zodSchema(schema).jsonSchema),
      strict: strictTools,
    };
  }
  return declared;
}

function toReply(step: StepResult<ToolSet>): Reply {
  return {
    step: {
      message: step.text,
      reasoning: step.reasoningText,
      toolCalls: step.toolCalls.map((call) => ({
        id: call.toolCallId,
        name: call.toolName,
        input: call.input,
      })),
      usage: toUsage(step.usage),
      extra: { finish_reason: step.rawFinishReason ?? step.finishReason },
    },
    messages: step.response.messages
      .filter((message) => message.role === 'assistant')
      .map((message) => withReasoningDetails(withObjectArguments(message), step.providerMetadata)),
    ending: endingOf(step),
  };
}

/** Providers refuse a history in which a call's arguments are not an object, even though the model wrote them. */
function withObjectArguments(message: AssistantModelMessage): AssistantModelMessage {
  if (typeof message.content === 'string') return message;
  const content = message.content.map((part) =>
    part.type === 'tool-call' && !isObject(part.input) ? { ...part, input: {} } : part,
  );
  return { ...message, content };
}

function toUsage({
  inputTokens,
  outputTokens,
  inputTokenDetails,
  outputTokenDetails,
  raw,
}: LanguageModelUsage): CallUsage | undefined {
  if (!inputTokens && !outputTokens) return undefined;
  return {
    inputTokens: inputTokens ?? 0,
    outputTokens: outputTokens ?? 0,
    cachedTokens: inputTokenDetails.cacheReadTokens ?? 0,
    cacheWriteTokens: inputTokenDetails.cacheWriteTokens,
    reasoningTokens: outputTokenDetails.reasoningTokens,
    ...billingDetails(raw),
  };
}

function endingOf({ finishReason, rawFinishReason }: StepResult<ToolSet>): Reply['ending'] {
  if (rawFinishReason === 'model_context_window_exceeded') return 'context-full';
  if (rawFinishReason === 'MALFORMED_FUNCTION_CALL') return 'malformed-call';
  if (finishReason === 'error' || rawFinishReason === 'error') throw new Error('the reply ended in an error');
  if (finishReason === 'length') return 'cut-off';
  if (finishReason === 'content-filter') return 'refused';
  return 'complete';
}
