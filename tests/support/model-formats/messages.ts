import { inPieces, REASONING_SIGNATURE, typedEvent, type WireFormat, type WireJson } from './format.js';

/** The Anthropic Messages API. */
export const messages: WireFormat = {
  name: 'messages',
  path: /^\/v1\/messages$/,
  keyHeader: 'x-api-key',

  read: (body) => ({
    model: body.model,
    toolNames: (body.tools ?? []).map((tool: WireJson) => tool.name),
    toolResults: body.messages
      .flatMap((message: WireJson) => message.content)
      .filter((block: WireJson) => block.type === 'tool_result')
      .map((block: WireJson) => block.content),
  }),

  content(reply) {
    const usage = { input_tokens: reply.usage?.inputTokens ?? 0, output_tokens: 0 };
    const message = {
      id: `msg_${reply.id}`,
      type: 'message',
      role: 'assistant',
      model: 'scripted',
      content: [],
      usage,
    };
    const events = [typedEvent('message_start', { message }), typedEvent('ping')];
    let blockCount = 0;

    function addBlock(block: object, deltas: object[]): void {
      const index = blockCount++;
      events.push(
        typedEvent('content_block_start', { index, content_block: block }),
        ...deltas.map((delta) => typedEvent('content_block_delta', { index, delta })),
        typedEvent('content_block_stop', { index }),
      );
    }

    if (reply.reasoning) {
      addBlock({ type: 'thinking', thinking: '' }, [
        ...inPieces(reply.reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
        { type: 'signature_delta', signature: REASONING_SIGNATURE },
      ]);
    }
    if (reply.text) {
      const deltas = inPieces(reply.text).map((text) => ({ type: 'text_delta', text }));
      addBlock({ type: 'text', text: '' }, deltas);
    }
    for (const { id, name, json } of reply.toolCalls) {
      const deltas = inPieces(json).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
      addBlock({ type: 'tool_use', id, name, input: {} }, deltas);
    }
    return events;
  },

  ending({ toolCalls, usage, cutOff }) {
    const reason = toolCalls.length > 0 ? 'tool_use' : 'end_turn';
    const delta = { stop_reason: cutOff ? 'max_tokens' : reason, stop_sequence: null };
    return [
      typedEvent('message_delta', { delta, usage: { output_tokens: usage?.outputTokens ?? 0 } }),
      typedEvent('message_stop'),
    ];
  },

  errorBody: (_status, message) => ({ type: 'error', error: { type: 'api_error', message } }),
  errorEvent: (message) => typedEvent('error', { error: { type: 'overloaded_error', message } }),
};
