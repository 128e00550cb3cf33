import type { ServerResponse } from 'node:http';
import type { Response } from 'undici';
import type { JsonObject } from '../../support/json.js';
import { parseJson } from '../../support/json.js';
import { diagnose, type Failure, SilenceError, StatusError } from '../builtin/failure.js';
import type { Endpoint } from '../endpoint.js';
import { redactor } from '../keys.js';
import { listOf, objectOf } from '../loose-json.js';
import { errorIn, eventsIn, type StreamEvent } from './events.js';
import type { Reply, ReplyReader } from './formats/format.js';
import { FORMATS } from './routes.js';
import { type Outgoing, send, textChunks, wholeText } from './upstream.js';

export interface ExchangeOptions {
  endpoint: Endpoint;
  outgoing: Outgoing;
  /** False when the usage in a Chat Completions stream was asked for by the proxy alone. */
  clientWantsUsage: boolean;
  response: ServerResponse;
  silenceMs: number;
  signal: AbortSignal;
  /** Called whenever the model shows that it is working. Returning false gives up the rest of the reply. */
  onOutput(): boolean;
}

export type Outcome = { kind: 'answered' | 'dropped' } | { kind: 'failed'; error: unknown; failure: Failure };

const EVENT_STREAM = 'text/event-stream';

/**
 * One request to the provider. A stream is passed on as it comes, but its end waits for `deliver`, so that a reply is
 * on the books before the program can act on it. It is read to its end even if the program hangs up.
 */
export class Exchange {
  readonly #options: ExchangeOptions;
  readonly #reader: ReplyReader;
  readonly #redact: (text: string) => string;
  #held = { status: 502, type: 'application/json', text: '' };

  constructor(options: ExchangeOptions) {
    const { endpoint, outgoing } = options;
    this.#options = options;
    this.#reader = FORMATS[outgoing.route.format].replyReader();
    this.#redact = redactor({ [endpoint.keyVariable]: endpoint.key });
  }

  /** Once this is true, the request cannot be tried again unnoticed. */
  hasOutput = false;

  reply(): Reply {
    return this.#reader.reply();
  }

  async run(): Promise<Outcome> {
    const { endpoint, outgoing, silenceMs, signal } = this.#options;
    const cancel = new AbortController();
    const interrupt = (): void => cancel.abort(signal.reason);
    signal.addEventListener('abort', interrupt);
    const silence = setTimeout(() => cancel.abort(new SilenceError(silenceMs)), silenceMs);
    try {
      signal.throwIfAborted();
      const upstream = await send(endpoint, outgoing, cancel.signal);
      if (upstream.ok && upstream.headers.get('content-type')?.includes(EVENT_STREAM)) {
        if (!(await this.#readStream(upstream, silence))) return { kind: 'dropped' };
      } else await this.#readWhole(upstream);
      const isComplete = outgoing.route.purpose === 'count' || this.reply().finishReason !== undefined;
      if (!isComplete) throw new Error('the reply ended before it was complete');
      return { kind: 'answered' };
    } catch (thrown) {
      const error = cancel.signal.aborted ? cancel.signal.reason : thrown;
      return { kind: 'failed', error, failure: diagnose(error, endpoint) };
    } finally {
      clearTimeout(silence);
      signal.removeEventListener('abort', interrupt);
      cancel.abort();
    }
  }

  /** Hands the program what was held back: a whole body, an error, or a stream's last event. */
  deliver(): void {
    const { response } = this.#options;
    const { status, type, text } = this.#held;
    if (!response.headersSent) response.writeHead(status, { 'content-type': type });
    response.end(this.#redact(text));
  }

  /** Passes on a failure. A stream that just stopped is cut, so that the program cannot take it for complete. */
  deliverFailure(): void {
    if (this.#held.text === '' && this.hasOutput) this.#options.response.socket?.end();
    else this.deliver();
  }

  async #readWhole(upstream: Response): Promise<void> {
    const text = await wholeText(upstream);
    const { status, headers } = upstream;
    const isRedirect = status >= 300 && status < 400;
    this.#held = { status: isRedirect ? 502 : status, type: 'application/json', text };
    if (!upstream.ok) throw new StatusError(status, text, Object.fromEntries(headers));
    // Gemini streams a JSON array unless it is asked for events.
    for (const data of listOf(parseJson(text))) this.#take(objectOf(data));
  }

  async #readStream(upstream: Response, silence: NodeJS.Timeout): Promise<boolean> {
    this.#held = { status: 200, type: EVENT_STREAM, text: '' };
    for await (const event of eventsIn(textChunks(upstream.body))) {
      if (event.isFiller) {
        if (this.hasOutput) this.#pass(event);
        continue;
      }
      silence.refresh();
      if (event.isLast || errorIn(event.data)) this.#held.text = event.text;
      this.#take(event.data);
      if (event.isLast) break;
      this.hasOutput = true;
      if (!this.#options.onOutput()) return false;
      if (this.#options.clientWantsUsage || !isUsageOnly(event.data)) this.#pass(event);
    }
    return true;
  }

  #take(data: JsonObject): void {
    const error = errorIn(data);
    if (error) throw error;
    this.#reader.take(data);
  }

  #pass({ text }: StreamEvent): void {
    const { response } = this.#options;
    if (response.destroyed) return;
    if (!response.headersSent) response.writeHead(200, { 'content-type': EVENT_STREAM });
    response.write(this.#redact(text));
  }
}

function isUsageOnly({ choices, usage }: JsonObject): boolean {
  return Boolean(usage) && Array.isArray(choices) && choices.length === 0;
}
