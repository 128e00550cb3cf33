import type { IncomingMessage } from 'node:http';
import { parseJson } from '../../support/json.js';
import { Fields } from '../fields.js';

const MAX_BODY_BYTES = 256 * 1024;

export interface ServiceRequest {
  method: string;
  /** Without the query. */
  path: string;
  /** One of the route's `:name` parts, decoded. */
  param(name: string): string;
  query: URLSearchParams;
  /** By their names in lower case. */
  headers: Readonly<Record<string, string | undefined>>;
  /** The body as it came. */
  text: string;
  /** The JSON body. Reading a field that is missing, or of another type, answers 400. */
  body: Fields;
}

export interface ServiceReply {
  /** Default: 200. */
  status?: number;
  json?: unknown;
  text?: string;
  headers?: Readonly<Record<string, string>>;
}

/** Thrown by a handler to answer `{ "error": message }` with this status. Any other error is the pack's bug. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function errorReply(status: number, error: string): ServiceReply {
  return { status, json: { error } };
}

/** Everything but the route's parts. Throws `Refusal` for whatever cannot be read. */
export async function readRequest(incoming: IncomingMessage): Promise<Omit<ServiceRequest, 'param'>> {
  const text = await readBody(incoming);
  const [path = '', ...query] = (incoming.url ?? '').split('?');
  const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
  return {
    method: incoming.method ?? '',
    path,
    query: new URLSearchParams(query.join('?')),
    headers: Object.fromEntries(headers),
    text,
    body: new Fields(
      parseJson(text),
      (expected, happened) => new Refusal(400, `Expected ${expected}, but ${happened}.`),
    ),
  };
}

async function readBody(incoming: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    // What is past the limit is still read, so that the sender gets its answer rather than a reset.
    for await (const chunk of incoming) {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
    }
  } catch {
    throw new Refusal(400, 'The request was cut short.');
  }
  if (bytes > MAX_BODY_BYTES)
    throw new Refusal(413, `A body may hold ${MAX_BODY_BYTES / 1024} KiB at most. Send less in one request.`);
  return Buffer.concat(chunks).toString();
}
