import type { HttpReply, HttpRequest } from './exchange.js';

const MAX_REQUESTS = 50_000;
const MAX_MIB = 64;

const MESSAGE =
  `This simulator has had its limit of ${MAX_REQUESTS} requests other than queries, or ${MAX_MIB} MiB of them. ` +
  'Look for a loop that calls it without end.';
export const OVER_RATION: HttpReply = {
  status: 429,
  headers: { 'content-type': 'application/json', 'stripe-should-retry': 'false' },
  body: JSON.stringify({ error: { type: 'invalid_request_error', code: 'rate_limit', message: MESSAGE } }),
};

/**
 * A simulator forgets no object, and lives in the process that grades every attempt. So code that nobody trusts may
 * make only so many requests that can add one. Queries are free, because a correct app may poll as often as it likes.
 */
export class Ration {
  #requests = 0;
  #length = 0;

  /** Counts a request that is not a query. False once there have been too many. */
  spend({ target, body }: HttpRequest): boolean {
    this.#requests += 1;
    this.#length += target.length + (body?.length ?? 0);
    return this.#requests <= MAX_REQUESTS && this.#length <= MAX_MIB * 1024 * 1024;
  }
}
