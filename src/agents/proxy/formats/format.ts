import { isObject, type JsonObject, parseJson } from '../../../support/json.js';
import { amountOf, listOf, objectOf } from '../../loose-json.js';
import type { ToolCall } from '../../transcript.js';
import { billingDetails, type CallUsage } from '../../usage.js';

/** One piece of the conversation in a request. An id is empty where the format has none. */
export type SentItem =
  | { kind: 'system' | 'user' | 'agent'; text: string }
  | ({ kind: 'call' } & ToolCall)
  | { kind: 'result'; id: string; name?: string; text: string };

/** A reply, as far as it has come. */
export interface Reply {
  /** In pieces, which a client may send back one by one or joined. */
  texts: string[];
  reasoning: string[];
  toolCalls: ToolCall[];
  usage: CallUsage | undefined;
  /** Undefined until the provider has said that the reply is complete. */
  finishReason: string | undefined;
}

export interface ReplyReader {
  /** Takes one event of a stream, or the whole body of a reply that is not streamed. */
  take(data: JsonObject): void;
  reply(): Reply;
}

export interface WireFormat {
  /** The fields of a request that `readRequest` covers. */
  conversationFields: readonly string[];
  readRequest(body: JsonObject): SentItem[];
  replyReader(): ReplyReader;
  errorBody(status: number, message: string): JsonObject;
  /** The smallest request that any model answers. */
  controlRequest: JsonObject;
}

export const CONTROL_PROMPT = 'Reply with OK.';

const BINARY_DATA = /^(data:[^,]{0,100},)?[\w+/=-]{200}/;

/** Content as text. What is not text is kept as JSON, so that nothing is lost but images and other binary data. */
export function textOf(content: unknown): string {
  return listOf(content).map(partText).join('\n');
}

function partText(part: unknown): string {
  if (typeof part === 'string') return part;
  if (isObject(part) && typeof part.text === 'string') return part.text;
  return JSON.stringify(part, (_key, value: unknown) => (isBinary(value) ? '[binary data]' : value));
}

function isBinary(value: unknown): boolean {
  return typeof value === 'string' && BINARY_DATA.test(value) && !/\s/.test(value);
}

/** A message for each part, because clients add parts to a message that they have sent before. */
export function messageItems(role: unknown, content: unknown): SentItem[] {
  return listOf(content).map((part) => ({ kind: speakerOf(role), text: textOf(part) }));
}

function speakerOf(role: unknown): 'system' | 'user' | 'agent' {
  if (role === 'system' || role === 'developer') return 'system';
  return role === 'assistant' || role === 'model' ? 'agent' : 'user';
}

/** Arguments that are not JSON stay as the model wrote them. */
export function argumentsOf(sent: unknown): unknown {
  if (typeof sent !== 'string') return sent ?? {};
  return sent === '' ? {} : (parseJson(sent) ?? sent);
}

/** A server that counts nothing reports zeros. */
export function unlessEmpty(usage: CallUsage): CallUsage | undefined {
  return usage.inputTokens + usage.outputTokens > 0 ? usage : undefined;
}

/** Chat Completions and Responses count alike, under other names for the two sides. */
export function openAiUsage(usage: JsonObject, input: string, output: string): CallUsage | undefined {
  const inputDetails = objectOf(usage[`${input}_details`]);
  return unlessEmpty({
    inputTokens: amountOf(usage[input]),
    outputTokens: amountOf(usage[output]),
    cachedTokens: amountOf(inputDetails.cached_tokens),
    cacheWriteTokens: amountOf(inputDetails.cache_write_tokens),
    reasoningTokens: amountOf(objectOf(usage[`${output}_details`]).reasoning_tokens),
    ...billingDetails(usage),
  });
}

export function openAiError(status: number, message: string): JsonObject {
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  return { error: { message, type, param: null, code: null } };
}
