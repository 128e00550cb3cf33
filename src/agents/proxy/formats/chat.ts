import type { JsonObject } from '../../../support/json.js';
import { listOf, objectOf, stringOf } from '../../loose-json.js';
import type { CallUsage } from '../../usage.js';
import {
  argumentsOf,
  CONTROL_PROMPT,
  messageItems,
  openAiError,
  openAiUsage,
  type ReplyReader,
  type SentItem,
  textOf,
  type WireFormat,
} from './format.js';

interface RawCall {
  id: string;
  name: string;
  json: string;
}

/** OpenAI Chat Completions. */
export const chat: WireFormat = {
  conversationFields: ['messages'],
  readRequest: (body) => listOf(body.messages).map(objectOf).flatMap(readMessage),
  replyReader,
  errorBody: openAiError,
  controlRequest: { messages: [{ role: 'user', content: CONTROL_PROMPT }] },
};

function readMessage(message: JsonObject): SentItem[] {
  if (message.role === 'tool') {
    return [{ kind: 'result', id: stringOf(message.tool_call_id), text: textOf(message.content) }];
  }
  const calls = listOf(message.tool_calls).map((sent): SentItem => {
    const { id, name, json } = readCall(objectOf(sent));
    return { kind: 'call', id, name, input: argumentsOf(json) };
  });
  return [
    ...messageItems(message.role, message.reasoning_content ?? message.reasoning),
    ...messageItems(message.role, message.content),
    ...calls,
  ];
}

function readCall(call: JsonObject): RawCall {
  const { name, arguments: json, input } = objectOf(call.function ?? call.custom);
  const text = typeof input === 'string' ? JSON.stringify({ input }) : textOf(json);
  return { id: stringOf(call.id), name: stringOf(name), json: text };
}

function replyReader(): ReplyReader {
  const calls = new Map<unknown, RawCall>();
  let text = '';
  let reasoning = '';
  let usage: CallUsage | undefined;
  let finishReason: string | undefined;

  function takeCall(fragment: JsonObject): void {
    const { id, name, json } = readCall(fragment);
    // Some servers send whole calls, with no index.
    const position = fragment.index ?? (id || name ? calls.size : calls.size - 1);
    const call = calls.get(position) ?? { id: '', name: '', json: '' };
    calls.set(position, { id: call.id || id, name: call.name || name, json: call.json + json });
  }

  return {
    take(data) {
      usage = openAiUsage(objectOf(data.usage), 'prompt_tokens', 'completion_tokens') ?? usage;
      const choice = listOf(data.choices)
        .map(objectOf)
        .find(({ index }) => !index);
      const delta = objectOf(choice?.delta ?? choice?.message);
      text += textOf(delta.content) + stringOf(delta.refusal);
      reasoning += stringOf(delta.reasoning_content ?? delta.reasoning);
      for (const fragment of listOf(delta.tool_calls)) takeCall(objectOf(fragment));
      finishReason = stringOf(choice?.finish_reason) || finishReason;
    },
    reply: () => ({
      texts: [text],
      reasoning: [reasoning],
      toolCalls: [...calls.values()].map(({ id, name, json }) => ({ id, name, input: argumentsOf(json) })),
      usage,
      finishReason,
    }),
  };
}
