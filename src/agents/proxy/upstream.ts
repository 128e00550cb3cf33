import { Agent as Dispatcher, fetch, type Response } from 'undici';
import type { JsonObject } from '../../support/json.js';
import type { Endpoint } from '../endpoint.js';
import type { Route } from './routes.js';

/** A request that has passed the guard. */
export interface Outgoing {
  route: Route;
  headers: Record<string, string>;
  body: JsonObject;
}

const MAX_REPLY_BYTES = 128 * 1024 * 1024;

// A reasoning model can be silent for longer than the standard five minutes. Requests have their own limit.
const dispatcher = new Dispatcher({ headersTimeout: 0, bodyTimeout: 0 });

/** The only place where the real key is added. A redirect is never followed, since the key would go with it. */
export function send(endpoint: Endpoint, outgoing: Outgoing, signal: AbortSignal): Promise<Response> {
  const { route, headers, body } = outgoing;
  return fetch(`${endpoint.baseUrl}${route.path}`, {
    method: 'POST',
    headers: {
      ...(route.format === 'messages' && { 'anthropic-version': '2023-06-01' }),
      ...headers,
      ...keyHeader(endpoint),
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
    redirect: 'manual',
    dispatcher,
    signal,
  });
}

function keyHeader({ provider, key }: Endpoint): Record<string, string> {
  if (key === undefined) return {};
  if (provider === 'anthropic') return { 'x-api-key': key };
  return provider === 'google' ? { 'x-goog-api-key': key } : { authorization: `Bearer ${key}` };
}

/** The reply's text as it arrives. */
export async function* textChunks(body: AsyncIterable<Uint8Array> | null): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new Error('the reply is too large');
    yield decoder.decode(chunk, { stream: true });
  }
}

export async function wholeText(response: Response): Promise<string> {
  let text = '';
  for await (const chunk of textChunks(response.body)) text += chunk;
  return text;
}
