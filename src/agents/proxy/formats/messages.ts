import type { JsonObject } from '../../../support/json.js';
import { amountOf, listOf, objectOf, stringOf } from '../../loose-json.js';
import { billingDetails, type CallUsage } from '../../usage.js';
import {
  argumentsOf,
  CONTROL_PROMPT,
  messageItems,
  type ReplyReader,
  type SentItem,
  textOf,
  unlessEmpty,
  type WireFormat,
} from './format.js';

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  404: 'not_found_error',
  413: 'request_too_large',
};

/** The Anthropic Messages API. */
export const messages: WireFormat = {
  conversationFields: ['system', 'messages'],
  readRequest: (body) => [
    ...messageItems('system', body.system),
    ...listOf(body.messages)
      .map(objectOf)
      .flatMap(({ role, content }) => listOf(content).flatMap((block) => readBlock(role, block))),
  ],
  replyReader,
  errorBody(status, message) {
    const type = ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error');
    return { type: 'error', error: { type, message } };
  },
  controlRequest: { max_tokens: 16, messages: [{ role: 'user', content: CONTROL_PROMPT }] },
};

function readBlock(role: unknown, sent: unknown): SentItem[] {
  const block = objectOf(sent);
  switch (block.type) {
    case 'tool_use':
      return [{ kind: 'call', id: stringOf(block.id), name: stringOf(block.name), input: block.input ?? {} }];
    case 'tool_result':
      return [{ kind: 'result', id: stringOf(block.tool_use_id), text: textOf(block.content) }];
    case 'thinking':
      return messageItems(role, block.thinking);
    case 'redacted_thinking':
      return [];
    default:
      return messageItems(role, sent);
  }
}

function replyReader(): ReplyReader {
  /** Each block as it started, and the text or JSON that has been streamed into it. */
  const blocks = new Map<unknown, { start: JsonObject; streamed: string }>();
  const usage: JsonObject = {};
  let finishReason: string | undefined;

  function takeTotals(reported: unknown, reason: unknown): void {
    for (const [field, value] of Object.entries(objectOf(reported))) usage[field] = value ?? usage[field];
    finishReason = stringOf(reason) || finishReason;
  }

  const ofType = (type: string) => [...blocks.values()].filter(({ start }) => start.type === type);

  return {
    take(data) {
      const delta = objectOf(data.delta);
      if (data.type === 'content_block_start') {
        blocks.set(data.index, { start: objectOf(data.content_block), streamed: '' });
      } else if (data.type === 'content_block_delta') {
        const block = blocks.get(data.index);
        if (block) block.streamed += stringOf(delta.text ?? delta.thinking ?? delta.partial_json);
      } else if (data.type === 'message_delta') {
        takeTotals(data.usage, delta.stop_reason);
      } else {
        const message = objectOf(data.message ?? data);
        for (const block of listOf(message.content)) {
          blocks.set(blocks.size, { start: objectOf(block), streamed: '' });
        }
        takeTotals(message.usage, message.stop_reason);
      }
    },
    reply: () => ({
      texts: ofType('text').map(({ start, streamed }) => stringOf(start.text) + streamed),
      reasoning: ofType('thinking').map(({ start, streamed }) => stringOf(start.thinking) + streamed),
      toolCalls: ofType('tool_use').map(({ start, streamed }) => ({
        id: stringOf(start.id),
        name: stringOf(start.name),
        input: argumentsOf(streamed || start.input),
      })),
      usage: readUsage(usage),
      finishReason,
    }),
  };
}

function readUsage(usage: JsonObject): CallUsage | undefined {
  // When the provider compacts the context, the totals leave that work out and the iterations have all of it.
  const iterations = listOf(usage.iterations).map(objectOf);
  const total = (field: string): number =>
    Math.max(
      amountOf(usage[field]),
      iterations.reduce((sum, iteration) => sum + amountOf(iteration[field]), 0),
    );
  const cachedTokens = total('cache_read_input_tokens');
  const cacheWriteTokens = total('cache_creation_input_tokens');
  return unlessEmpty({
    inputTokens: total('input_tokens') + cachedTokens + cacheWriteTokens,
    outputTokens: total('output_tokens'),
    cachedTokens,
    cacheWriteTokens,
    reasoningTokens: amountOf(objectOf(usage.output_tokens_details).thinking_tokens),
    ...billingDetails(usage),
  });
}
