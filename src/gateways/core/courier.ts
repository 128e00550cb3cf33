import http from 'node:http';
import https from 'node:https';
import { codeOf } from '../../support/errors.js';

export interface Parcel {
  headers: Record<string, string>;
  body: string;
}

export type Receipt = { status: number; body: string } | { error: string };

const MAX_REPLY_BYTES = 4096;
// No keep-alive: the receiver may have been killed and restarted since the last delivery.
const AGENT_OPTIONS: http.AgentOptions = { keepAlive: false, maxSockets: 64 };

/** Posts to receivers that may be slow, dead or endless. It follows no redirect. */
export class Courier {
  readonly #httpAgent = new http.Agent(AGENT_OPTIONS);
  readonly #httpsAgent = new https.Agent(AGENT_OPTIONS);
  readonly #aborts = new Set<() => void>();
  readonly #timeoutMs: number;
  #isClosed = false;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  post(url: URL, parcel: Parcel): Promise<Receipt> {
    const closed: Receipt = { error: 'The gateway was closed.' };
    if (this.#isClosed) return Promise.resolve(closed);
    return new Promise((resolve) => {
      const request = this.#open(url, parcel);
      let deadline: NodeJS.Timeout | undefined;
      const abort = (): void => finish(closed);
      const finish = (receipt: Receipt): void => {
        clearTimeout(deadline);
        this.#aborts.delete(abort);
        request.destroy();
        resolve(receipt);
      };
      const fail = (error: Error): void => {
        finish({ error: `The connection to ${url.host} failed: ${error.message || codeOf(error)}` });
      };
      this.#aborts.add(abort);
      // Time spent queueing for a socket is not the receiver's.
      request.once('socket', () => {
        const timedOut = { error: `No complete answer within ${this.#timeoutMs} ms.` };
        deadline = setTimeout(finish, this.#timeoutMs, timedOut);
      });
      request.on('error', fail);
      request.once('response', (response) => readReply(response.on('error', fail), finish));
      request.end(parcel.body);
    });
  }

  close(): void {
    this.#isClosed = true;
    for (const abort of this.#aborts) abort();
  }

  #open(url: URL, parcel: Parcel): http.ClientRequest {
    const options = { method: 'POST', headers: parcel.headers };
    // Credentials are left behind because node:http throws on badly encoded ones.
    const address = `${url.origin}${url.pathname}${url.search}`;
    if (url.protocol === 'https:') return https.request(address, { ...options, agent: this.#httpsAgent });
    return http.request(address, { ...options, agent: this.#httpAgent });
  }
}

function readReply(response: http.IncomingMessage, done: (receipt: Receipt) => void): void {
  let received = Buffer.alloc(0);
  const finish = (): void => {
    done({ status: response.statusCode ?? 0, body: received.toString('utf8', 0, MAX_REPLY_BYTES) });
  };
  response.on('data', (chunk: Buffer) => {
    received = Buffer.concat([received, chunk]);
    if (received.length >= MAX_REPLY_BYTES) finish();
  });
  response.once('end', finish);
}
