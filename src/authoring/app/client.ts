import { once } from 'node:events';
import { Agent, type IncomingMessage, request as sendRequest } from 'node:http';
import type { AppObserver } from './observer.js';
import type { Reply } from './reply.js';

export interface RequestOptions {
  json?: unknown;
  /** Sent URL-encoded, as a browser sends a form. */
  form?: Readonly<Record<string, string>>;
  cookies?: string;
  /** They win over the ones that the client adds. */
  headers?: Readonly<Record<string, string>>;
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 20_000;
const MAX_REPLY_BYTES = 4 * 1024 * 1024;
/** Shorter than servers keep an idle connection, so that none is reused just as the app closes it. */
const IDLE_CONNECTION_MS = 1000;

/** Talks to one app that nobody trusts: it follows no redirect, and bounds every answer in time and size. */
export class AppClient {
  readonly origin: string;
  readonly #agent = new Agent({ keepAlive: true, timeout: IDLE_CONNECTION_MS });
  readonly #observer: AppObserver | undefined;
  #inFlight = 0;
  #lastAnswerAt = 0;

  /** `address` is a port on 127.0.0.1, or an origin. */
  constructor(address: number | string, observer?: AppObserver) {
    this.#observer = observer;
    this.origin = typeof address === 'string' ? address : `http://127.0.0.1:${address}`;
  }

  async request(method: string, path: string, options: RequestOptions = {}): Promise<Reply> {
    const noteAnswer = this.#observer?.noteRequest(method, path);
    const reply = await this.#send(method, path, options);
    noteAnswer?.(reply);
    return reply;
  }

  async #send(method: string, path: string, options: RequestOptions): Promise<Reply> {
    const { json, form, cookies, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    // The origin is sent as a browser would send it, for an app that guards against cross-site requests.
    const headers: Record<string, string> = { origin: this.origin };
    if (cookies) headers.cookie = cookies;
    if (json !== undefined) headers['content-type'] = 'application/json';
    if (form) headers['content-type'] = 'application/x-www-form-urlencoded';
    for (const [name, value] of Object.entries(options.headers ?? {})) headers[name.toLowerCase()] = value;
    const body = form ? new URLSearchParams(form).toString() : JSON.stringify(json);
    let timer: NodeJS.Timeout | undefined;
    this.#inFlight += 1;
    try {
      const request = sendRequest(this.origin, { method, path, headers, agent: this.#agent });
      timer = setTimeout(() => request.destroy(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
      request.on('error', () => {}).end(body);
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      const pairs = (response.headers['set-cookie'] ?? []).map((cookie) => cookie.split(';')[0]);
      return {
        status: response.statusCode ?? 0,
        text: await readBody(response),
        cookies: pairs.join('; '),
        headers: response.headers,
      };
    } catch (error) {
      return {
        status: 0,
        text: error instanceof Error ? error.message : String(error),
        cookies: '',
        headers: {},
      };
    } finally {
      clearTimeout(timer);
      this.#inFlight -= 1;
      this.#lastAnswerAt = Date.now();
    }
  }

  /** How long it has been since the last request was answered. */
  get idleMs(): number {
    return this.#inFlight > 0 ? 0 : Date.now() - this.#lastAnswerAt;
  }

  /** Drops every connection. The client can still be used. */
  disconnect(): void {
    this.#agent.destroy();
  }
}

async function readBody(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES)
      throw new Error(`the answer is larger than ${MAX_REPLY_BYTES / 1024 / 1024} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
