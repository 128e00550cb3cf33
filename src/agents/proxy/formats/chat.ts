import { amountOf, type JsonObject, listOf, objectOf, stringOf } from '../../loose-json.js';
import { billingDetails, type CallUsage } from '../../usage.js';
import {
  argumentsOf,
  CONTROL_PROMPT,
  messageItems,
  openAiError,
  type ReplyReader,
  type SentItem,
  textOf,
  unlessEmpty,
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
      usage = readUsage(objectOf(data.usage)) ?? usage;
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

function readUsage(usage: JsonObject): CallUsage | undefined {
  const input = objectOf(usage.prompt_tokens_details);
  return unlessEmpty({
    inputTokens: amountOf(usage.prompt_tokens),
    outputTokens: amountOf(usage.completion_tokens),
    cachedTokens: amountOf(input.cached_tokens),
    cacheWriteTokens: amountOf(input.cache_write_tokens),
    reasoningTokens: amountOf(objectOf(usage.completion_tokens_details).reasoning_tokens),
    ...billingDetails(usage),
  });
}
