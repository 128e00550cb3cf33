// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Pool } from 'undici';
import type { Reply } from './reply.js';

export interface RequestOptions {
  json?: unknown;
  cookies?: string;
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 20_000;
const MAX_REPLY_BYTES = 4 * 1024 * 1024;

/** Talks to one app that nobody trusts: it follows no redirect, and bounds every answer in time and size. */
export class AppClient {
  readonly origin: string;
  #pool: Pool;

  constructor(port: number) {
    this.origin = `http://127.0.0.1:${port}`;
    this.#pool = this.#newPool();
  }

  async request(method: string, path: string, options: RequestOptions = {}): Promise<Reply> {
    const { json, cookies, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    try {
      const reply = await this.#pool.request({
        method,
        path,
        // As a browser would, for an app that guards against cross-site requests.
        headers: {
          origin: this.origin,
          cookie: cookies,
          'content-type': json === undefined ? undefined : 'application/json',
        },
        body: json === undefined ? undefined : JSON.stringify(json),
        signal: AbortSignal.timeout(timeoutMs),
      });
      const pairs = [reply.headers['set-cookie'] ?? []].flat().map((cookie) => cookie.split(';')[0]);
      return { status: reply.statusCode, text: await reply.body.text(), cookies: pairs.join('; ') };
    } catch (error) {
      return { status: 0, text: error instanceof Error ? error.message : String(error), cookies: '' };
    }
  }

  /** Forgets connections to a process that is gone. */
  async reconnect(): Promise<void> {
    const stale = this.#pool;
    this.#pool = this.#newPool();
    await stale.destroy();
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  #newPool(): Pool {
    return new Pool(this.origin, { maxResponseSize: MAX_REPLY_BYTES });
  }
}
