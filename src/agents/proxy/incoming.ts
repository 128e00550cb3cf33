import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { brotliDecompress, gunzip, inflate } from 'node:zlib';
import { codeOf } from '../../support/errors.js';
import { isObject, type JsonObject, MAX_JSON_DEPTH, parseJson } from '../../support/json.js';
import { Refusal } from './refusal.js';

const MAX_BODY_MIB = 32;
const MAX_BODY_BYTES = MAX_BODY_MIB * 1024 * 1024;

type Decoder = (data: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const DECODERS = new Map<string, Decoder>([
  ['identity', async (data) => data],
  ['gzip', promisify(gunzip)],
  ['deflate', promisify(inflate)],
  ['br', promisify(brotliDecompress)],
]);

const FORWARDED_HEADERS = [
  'anthropic-version',
  'anthropic-beta',
  'openai-beta',
  'user-agent',
  // Codex marks with it the requests that have their tools in the input.
  'x-openai-internal-codex-responses-lite',
];

/** Every key that a request offers, wherever its format puts one. */
export function offeredKeys({ headers }: IncomingMessage, query: URLSearchParams): unknown[] {
  const bearer = headers.authorization?.replace(/^Bearer +/i, '');
  return [bearer, headers['x-api-key'], headers['x-goog-api-key'], query.get('key')];
}

export function forwardedHeaders({ headers }: IncomingMessage): Record<string, string> {
  const forwarded: Record<string, string> = {};
  for (const name of FORWARDED_HEADERS) {
    const value = headers[name];
    if (typeof value === 'string' && /^[ -~]{1,2000}$/.test(value)) forwarded[name] = value;
  }
  return forwarded;
}

/** Throws a `Refusal` for anything but a JSON object of a bounded size. */
export async function readBody(request: IncomingMessage): Promise<JsonObject> {
  const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
  const decode = DECODERS.get(encoding);
  if (!decode) throw new Refusal('The body must be plain, or compressed with gzip, deflate or br.', 415);
  let data: Buffer;
  try {
    data = await decode(await collect(request), { maxOutputLength: MAX_BODY_BYTES });
  } catch (error) {
    if (error instanceof Refusal || codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw new Refusal('The body is incomplete or cannot be decompressed.');
  }
  const body = parseJson(new TextDecoder().decode(data));
  if (isObject(body)) return body;
  throw new Refusal(`The body must be a JSON object, nested at most ${MAX_JSON_DEPTH} deep.`);
}

async function collect(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  // The connection must outlive a refusal, or the program would never read it.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function tooLarge(): Refusal {
  return new Refusal(`The body is larger than ${MAX_BODY_MIB} MiB. Send a shorter conversation.`, 413);
}
