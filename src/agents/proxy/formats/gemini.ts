import type { JsonObject } from '../../../support/json.js';
import { amountOf, listOf, objectOf, stringOf } from '../../loose-json.js';
import type { ToolCall } from '../../transcript.js';
import type { CallUsage } from '../../usage.js';
import {
  CONTROL_PROMPT,
  messageItems,
  type ReplyReader,
  type SentItem,
  textOf,
  unlessEmpty,
  type WireFormat,
} from './format.js';

const ERROR_STATUSES: Record<number, string> = { 401: 'UNAUTHENTICATED', 404: 'NOT_FOUND' };

/** The Gemini API. Its requests may spell a field in camelCase or in snake_case. */
export const gemini: WireFormat = {
  conversationFields: ['systemInstruction', 'contents'],
  readRequest: (body) => [
    ...messageItems('system', objectOf(body.systemInstruction).parts ?? body.systemInstruction),
    ...listOf(body.contents)
      .map(objectOf)
      .flatMap(({ role, parts }) => listOf(parts).flatMap((part) => readPart(role, objectOf(part)))),
  ],
  replyReader,
  errorBody(code, message) {
    const status = ERROR_STATUSES[code] ?? (code < 500 ? 'INVALID_ARGUMENT' : 'INTERNAL');
    return { error: { code, message, status } };
  },
  controlRequest: { contents: [{ role: 'user', parts: [{ text: CONTROL_PROMPT }] }] },
};

function readPart(role: unknown, part: JsonObject): SentItem[] {
  const call = part.functionCall ?? part.function_call;
  if (call) return [{ kind: 'call', ...readCall(objectOf(call)) }];
  const result = part.functionResponse ?? part.function_response;
  if (!result) return messageItems(role, part);
  const { id, name, response, parts } = objectOf(result);
  const text = [responseText(objectOf(response)), ...listOf(parts).map(textOf)].join('\n');
  return [{ kind: 'result', id: stringOf(id), name: stringOf(name), text }];
}

/** A result must be an object, so clients wrap plain text in one. */
function responseText(response: JsonObject): string {
  const [only, ...others] = Object.values(response);
  return typeof only === 'string' && others.length === 0 ? only : JSON.stringify(response);
}

function readCall({ id, name, args }: JsonObject): ToolCall {
  return { id: stringOf(id), name: stringOf(name), input: args ?? {} };
}

function replyReader(): ReplyReader {
  const toolCalls: ToolCall[] = [];

  const texts: string[] = [];
  const thoughts: string[] = [];
  let usage: CallUsage | undefined;
  let finishReason: string | undefined;

  return {
    take(data) {
      usage = readUsage(objectOf(data.usageMetadata)) ?? usage;
      const candidate = objectOf(listOf(data.candidates)[0]);
      for (const part of listOf(objectOf(candidate.content).parts).map(objectOf)) {
        if (part.functionCall) toolCalls.push(readCall(objectOf(part.functionCall)));
        else (part.thought ? thoughts : texts).push(stringOf(part.text));
      }
      const blocked = objectOf(data.promptFeedback).blockReason;
      finishReason = stringOf(candidate.finishReason ?? blocked) || finishReason;
    },
    reply: () => ({ texts, reasoning: thoughts, toolCalls, usage, finishReason }),
  };
}

function readUsage(usage: JsonObject): CallUsage | undefined {
  const reasoningTokens = amountOf(usage.thoughtsTokenCount);
  return unlessEmpty({
    inputTokens: amountOf(usage.promptTokenCount) + amountOf(usage.toolUsePromptTokenCount),
    outputTokens: amountOf(usage.candidatesTokenCount) + reasoningTokens,
    cachedTokens: amountOf(usage.cachedContentTokenCount),
    reasoningTokens,
  });
}
