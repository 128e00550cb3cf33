import {
  inPieces,
  REASONING_SIGNATURE,
  type ServerEvent,
  type WireFormat,
  type WireJson,
  type WireReply,
} from './format.js';

/** OpenAI Chat Completions, with OpenRouter's reasoning fields. */
export const chatCompletions: WireFormat = {
  name: 'chat-completions',
  path: /^\/v1\/chat\/completions$/,
  keyHeader: 'authorization',

  read: (body) => ({
    model: body.model,
    toolNames: (body.tools ?? []).map((tool: WireJson) => tool.function.name),
    toolResults: body.messages
      .filter((message: WireJson) => message.role === 'tool')
      .map((message: WireJson) => message.content),
  }),

  content(reply) {
    const deltas: object[] = [{ role: 'assistant' }];
    if (reply.reasoning) {
      const detail = { type: 'reasoning.text', index: 0 };
      for (const text of inPieces(reply.reasoning)) {
        deltas.push({ reasoning: text, reasoning_details: [{ ...detail, text }] });
      }
      deltas.push({ reasoning_details: [{ ...detail, signature: REASONING_SIGNATURE }] });
    }
    for (const content of inPieces(reply.text)) deltas.push({ content });
    for (const [index, { id, name, json }] of reply.toolCalls.entries()) {
      deltas.push({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
      for (const piece of inPieces(json))
        deltas.push({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
    return deltas.map((delta) => chunk(reply, { choices: [{ index: 0, delta, finish_reason: null }] }));
  },

  ending(reply) {
    const reason = reply.toolCalls.length > 0 ? 'tool_calls' : 'stop';
    const events = [
      chunk(reply, { choices: [{ index: 0, delta: {}, finish_reason: reply.cutOff ? 'length' : reason }] }),
    ];
    if (reply.usage) {
      const { inputTokens, outputTokens } = reply.usage;
      const usage = {
        prompt_tokens: inputTokens,
        completion_tokens: outputTokens,
        total_tokens: inputTokens + outputTokens,
      };
      events.push(chunk(reply, { choices: [], usage }));
    }
    return [...events, { data: '[DONE]' }];
  },

  errorBody: (_status, message) => ({ error: { message, type: 'error', param: null, code: null } }),
  errorEvent: (message) => ({ data: { error: { message, code: 502 } } }),
};

function chunk(reply: WireReply, fields: object): ServerEvent {
  return {
    data: {
      id: `chatcmpl-${reply.id}`,
      object: 'chat.completion.chunk',
      created: 1,
      model: 'scripted',
      ...fields,
    },
  };
}
