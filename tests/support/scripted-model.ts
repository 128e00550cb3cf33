// A model server on loopback that follows a script, in the streaming wire format of whichever provider calls it.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { chatCompletions } from './model-formats/chat-completions.js';
import type { FormatName, ServerEvent, WireFormat, WireJson, WireReply } from './model-formats/format.js';
import { gemini } from './model-formats/gemini.js';
import { messages } from './model-formats/messages.js';
import { responses } from './model-formats/responses.js';

export { REASONING_SIGNATURE } from './model-formats/format.js';

export interface ScriptedToolCall {
  name: string;
  /** For a Responses tool that takes text in place of JSON. */
  freeform?: boolean;
  /** A string is sent as it is, which makes malformed JSON possible. */
  input: unknown;
}

export interface ReplyTurn {
  text?: string;
  reasoning?: string;
  toolCalls?: readonly ScriptedToolCall[];
  /** `DEFAULT_USAGE` unless given. Null reports none. */
  usage?: { inputTokens: number; outputTokens: number } | null;
  /** Ends as a reply that reached the output limit. */
  cutOff?: boolean;
  /** What goes wrong once the content is sent, in place of the reply's ending. */
  midStream?: 'error' | 'disconnect' | 'end' | 'hang';
  /** A pause before each event. */
  pauseMs?: number;
}

export interface ErrorTurn {
  status: number;
  headers?: Record<string, string>;
  /** Sent in the provider's error envelope. */
  message?: string;
  /** Replaces the envelope. */
  body?: string | object;
}

/** `hang` accepts the request and never answers. */
export type Turn = ReplyTurn | ErrorTurn | { hang: true };

export interface ModelRequest {
  /** Counts from 0, over all the server's requests. */
  index: number;
  format: FormatName;
  path: string;
  headers: IncomingHttpHeaders;
  /** From the format's own header, without "Bearer". */
  key: string | undefined;
  body: WireJson;
  model: string;
  toolNames: string[];
  /** Every result in this conversation so far, oldest first. */
  toolResults: string[];
}

/** A list is played once, a turn for each request. Use a function when several attempts share the server. */
export type Script = readonly Turn[] | ((request: ModelRequest) => Turn | Promise<Turn>);

export interface ScriptedModel {
  /** The value for --base-url. */
  baseUrl(provider: string): string;
  readonly requests: readonly ModelRequest[];
  close(): Promise<void>;
}

export const DEFAULT_USAGE = { inputTokens: 100, outputTokens: 10 } as const;

const FORMATS: readonly WireFormat[] = [chatCompletions, responses, messages, gemini];

/** A status that is not retried, so that a script that is too short fails its test at once. */
const SCRIPT_ERROR_STATUS = 400;

export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = '', headers } = incoming;
    const format = FORMATS.find((candidate) => candidate.path.test(path));
    if (!format) return sendError(response, chatCompletions, { status: 404, message: `No route ${path}` });

    const body = await json(incoming);
    const key = headers[format.keyHeader]?.toString().replace(/^Bearer /, '');
    const request = {
      index: requests.length,
      format: format.name,
      path,
      headers,
      key,
      body,
      ...format.read(body, path),
    };
    requests.push(request);

    const turn = typeof script === 'function' ? await script(request) : script[request.index];
    if (!turn) throw new Error(`The script has no turn for request ${request.index + 1}.`);
    if ('hang' in turn) return;
    if ('status' in turn) return sendError(response, format, turn);
    await streamReply(response, format, turn, String(request.index));
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendError(response, chatCompletions, { status: SCRIPT_ERROR_STATUS, message: String(error) });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    baseUrl: (provider) => `http://127.0.0.1:${port}/${provider === 'google' ? 'v1beta' : 'v1'}`,
    requests,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function sendError(response: ServerResponse, format: WireFormat, turn: ErrorTurn): void {
  const body = turn.body ?? format.errorBody(turn.status, turn.message ?? 'Scripted error');
  response.writeHead(turn.status, { 'content-type': 'application/json', ...turn.headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

async function streamReply(
  response: ServerResponse,
  format: WireFormat,
  turn: ReplyTurn,
  id: string,
): Promise<void> {
  const reply = toWireReply(turn, id);
  const events = format.content(reply);
  if (turn.midStream === undefined) events.push(...format.ending(reply));
  if (turn.midStream === 'error') events.push(format.errorEvent('Scripted error in the stream'));

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (turn.pauseMs) await delay(turn.pauseMs);
    if (response.destroyed) return;
    response.write(encodeEvent(event));
  }
  if (turn.midStream === 'disconnect') response.socket?.end();
  else if (turn.midStream !== 'hang') response.end();
}

function toWireReply(turn: ReplyTurn, id: string): WireReply {
  const { text = '', reasoning, toolCalls = [], usage = DEFAULT_USAGE, cutOff = false } = turn;
  const calls = toolCalls.map(({ input, ...tool }, index) => ({
    ...tool,
    id: `call_${id}_${index}`,
    json: asText(input),
  }));
  return { id, text, reasoning, toolCalls: calls, usage, cutOff };
}

function encodeEvent({ name, data }: ServerEvent): string {
  return `${name ? `event: ${name}\n` : ''}data: ${asText(data)}\n\n`;
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
