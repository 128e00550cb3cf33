import { createParser } from 'eventsource-parser';
import type { JsonObject } from '../../support/json.js';
import { parseJson } from '../../support/json.js';
import { listOf, objectOf } from '../loose-json.js';

/** One server-sent event, or a comment. */
export interface StreamEvent {
  /** As it is passed on. */
  text: string;
  data: JsonObject;
  /** It only keeps the connection open, and does not show that the model is working. */
  isFiller: boolean;
  /** Nothing follows it. */
  isLast: boolean;
}

const LAST_TYPES: readonly unknown[] = ['message_stop', 'response.completed', 'response.incomplete'];
const FILLER_TYPES: readonly unknown[] = ['ping', 'keepalive'];

/** Puts events together, however the network has cut them up. */
export async function* eventsIn(chunks: AsyncIterable<string>): AsyncGenerator<StreamEvent> {
  const ready: StreamEvent[] = [];
  const parser = createParser({
    onComment: (comment) => ready.push({ text: `: ${comment}\n\n`, data: {}, isFiller: true, isLast: false }),
    onEvent: ({ event, data }) => ready.push(toEvent(event, data)),
  });
  for await (const chunk of chunks) {
    parser.feed(chunk);
    yield* ready.splice(0);
  }
  // Some servers leave out the blank line after their last event.
  parser.feed('\n\n');
  yield* ready;
}

function toEvent(name: string | undefined, payload: string): StreamEvent {
  const data = objectOf(parseJson(payload));
  return {
    text: `${name ? `event: ${name}\n` : ''}data: ${payload.replaceAll('\n', '\ndata: ')}\n\n`,
    data,
    isFiller: FILLER_TYPES.includes(data.type),
    isLast: payload === '[DONE]' || LAST_TYPES.includes(data.type),
  };
}

/** The error that an event or a body reports under status 200, in any of the formats. */
export function errorIn(data: JsonObject): unknown {
  const choice = objectOf(listOf(data.choices)[0]);
  const error = data.error || objectOf(data.response).error || choice.error;
  if (error) return error;
  if (data.type === 'error') return data;
  const failed = data.type === 'response.failed' || choice.finish_reason === 'error';
  return failed ? { message: 'the reply ended in an error' } : undefined;
}
