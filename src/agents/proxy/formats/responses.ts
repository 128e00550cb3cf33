import type { JsonObject } from '../../../support/json.js';
import { listOf, objectOf, stringOf } from '../../loose-json.js';
import type { ToolCall } from '../../transcript.js';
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

/** The OpenAI Responses API. */
export const responses: WireFormat = {
  conversationFields: ['instructions', 'input'],
  readRequest: (body) => [
    ...messageItems('system', body.instructions),
    ...listOf(body.input).flatMap(readItem),
  ],
  replyReader,
  errorBody: openAiError,
  controlRequest: { max_output_tokens: 16, store: false, input: [{ role: 'user', content: CONTROL_PROMPT }] },
};

function readItem(sent: unknown): SentItem[] {
  const item = objectOf(sent);
  const type = stringOf(item.type);
  if (isCall(item)) return [{ kind: 'call', ...readCall(item) }];
  if (type.endsWith('_output')) {
    return [{ kind: 'result', id: stringOf(item.call_id ?? item.id), text: textOf(item.output ?? item) }];
  }
  if (type === 'reasoning') return messageItems('assistant', reasoningOf(item));
  if (type === 'item_reference') return [];
  return messageItems(item.role, item.content ?? sent);
}

function isCall(item: JsonObject): boolean {
  return stringOf(item.type).endsWith('_call');
}

function readCall(item: JsonObject): ToolCall {
  const freeText = typeof item.input === 'string' ? { input: item.input } : undefined;
  return {
    id: stringOf(item.call_id ?? item.id),
    name: stringOf(item.name) || stringOf(item.type).replace(/_call$/, ''),
    input: freeText ?? argumentsOf(item.arguments ?? item.action ?? item.operation),
  };
}

function reasoningOf(item: JsonObject): string[] {
  return [...listOf(item.summary), ...listOf(item.content)].map(textOf);
}

function replyReader(): ReplyReader {
  let items: JsonObject[] = [];
  /** For servers that leave the text out of the finished item. */
  let streamedReasoning = '';
  let usage: CallUsage | undefined;
  let finishReason: string | undefined;

  function takeEnding(response: JsonObject, status: string): void {
    if (items.length === 0) items = listOf(response.output).map(objectOf);
    usage = openAiUsage(objectOf(response.usage), 'input_tokens', 'output_tokens');
    finishReason = stringOf(objectOf(response.incomplete_details).reason) || status;
  }

  return {
    take(data) {
      const type = stringOf(data.type);
      if (type === 'response.output_item.done') items.push(objectOf(data.item));
      else if (/^response\.reasoning\w*\.delta$/.test(type)) streamedReasoning += stringOf(data.delta);
      else if (/^response\.(completed|incomplete)$/.test(type))
        takeEnding(objectOf(data.response), 'completed');
      // A compaction's output repeats the conversation, and the next request will hold it.
      else if (data.object === 'response.compaction') takeEnding({ usage: data.usage }, 'compacted');
      else if (Array.isArray(data.output)) takeEnding(data, 'completed');
    },
    reply() {
      const reasoning = items.filter(({ type }) => type === 'reasoning').flatMap(reasoningOf);
      return {
        texts: items
          .filter(({ type }) => type === 'message')
          .flatMap(({ content }) => listOf(content).map(textOf)),
        reasoning: reasoning.length > 0 ? reasoning : [streamedReasoning],
        toolCalls: items.filter(isCall).map(readCall),
        usage,
        finishReason,
      };
    },
  };
}
