import {
  inPieces,
  REASONING_SIGNATURE,
  type ServerEvent,
  typedEvent,
  type WireFormat,
  type WireJson,
} from './format.js';

/** The OpenAI Responses API. */
export const responses: WireFormat = {
  name: 'responses',
  path: /^\/v1\/responses$/,
  keyHeader: 'authorization',

  read: (body) => ({
    model: body.model,
    // Codex offers its newer models their tools in an item of the input.
    toolNames: [body, ...body.input].flatMap(toolNamesIn),
    toolResults: body.input
      .filter((item: WireJson) => /^(function|custom_tool)_call_output$/.test(item.type))
      .map((item: WireJson) => item.output),
  }),

  content(reply) {
    const response = { id: `resp_${reply.id}`, created_at: 1, model: 'scripted' };
    const events = [typedEvent('response.created', { response })];
    let itemCount = 0;

    function addItem(
      item: { id: string; [field: string]: unknown },
      deltas: [string, object][],
      result: object,
    ): void {
      const position = { output_index: itemCount++ };
      events.push(
        typedEvent('response.output_item.added', { ...position, item }),
        ...deltas.map(
          ([type, fields]): ServerEvent => typedEvent(type, { ...position, item_id: item.id, ...fields }),
        ),
        typedEvent('response.output_item.done', {
          ...position,
          item: { ...item, ...result, status: 'completed' },
        }),
      );
    }

    if (reply.reasoning) {
      addItem(
        { type: 'reasoning', id: `rs_${reply.id}` },
        [
          ['response.reasoning_summary_part.added', { summary_index: 0 }],
          ['response.reasoning_summary_text.delta', { summary_index: 0, delta: reply.reasoning }],
          ['response.reasoning_summary_part.done', { summary_index: 0 }],
        ],
        { encrypted_content: REASONING_SIGNATURE },
      );
    }
    if (reply.text) {
      addItem(
        { type: 'message', id: `msg_${reply.id}`, role: 'assistant', content: [] },
        inPieces(reply.text).map((delta) => ['response.output_text.delta', { content_index: 0, delta }]),
        { content: [{ type: 'output_text', text: reply.text, annotations: [] }] },
      );
    }
    for (const { id, name, freeform, json } of reply.toolCalls) {
      if (freeform) {
        const item = { type: 'custom_tool_call', id: `ctc_${id}`, call_id: id, name, input: '' };
        addItem(item, [], { input: json });
        continue;
      }
      addItem(
        { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '' },
        inPieces(json).map((delta) => ['response.function_call_arguments.delta', { delta }]),
        { arguments: json },
      );
    }
    return events;
  },

  ending({ id, usage, cutOff }) {
    const response = {
      id: `resp_${id}`,
      status: cutOff ? 'incomplete' : 'completed',
      incomplete_details: cutOff ? { reason: 'max_output_tokens' } : null,
      usage: usage && {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
      },
    };
    return [typedEvent(cutOff ? 'response.incomplete' : 'response.completed', { response })];
  },

  errorBody: (_status, message) => ({ error: { message, type: 'error', param: null, code: null } }),
  errorEvent: (message) =>
    typedEvent('response.failed', {
      sequence_number: 99,
      response: { error: { code: 'server_error', message } },
    }),
};

/** A namespace stands for the tools in it. */
function toolNamesIn(holder: WireJson): string[] {
  return (holder.tools ?? []).flatMap((tool: WireJson) =>
    tool.tools ? toolNamesIn(tool) : (tool.name ?? tool.type),
  );
}
