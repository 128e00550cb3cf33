import type { Exchange, HttpRequest } from './exchange.js';

const MAX_REQUESTS = 50_000;
const MAX_MIB = 64;

const MESSAGE =
  `This simulator has had its limit of ${MAX_REQUESTS} requests other than queries, or ${MAX_MIB} MiB of them. ` +
  'Look for a loop that calls it without end.';
const REFUSAL = {
  status: 429,
  headers: { 'content-type': 'application/json', 'stripe-should-retry': 'false' },
  body: JSON.stringify({ error: { type: 'invalid_request_error', code: 'rate_limit', message: MESSAGE } }),
};

type Handler = (exchange: Exchange) => void;

/**
 * A simulator forgets no object, and lives in the process that grades every attempt. So code that nobody trusts may
 * make only so many requests that can add one. Queries are free, because a correct app may poll as often as it likes.
 */
export function rationed(handle: Handler, isQuery: (request: HttpRequest) => boolean): Handler {
  let requests = 0;
  let length = 0;
  return (exchange) => {
    const { request } = exchange;
    if (isQuery(request)) return handle(exchange);
    requests += 1;
    length += request.target.length + (request.body?.length ?? 0);
    if (requests > MAX_REQUESTS || length > MAX_MIB * 1024 * 1024) exchange.send(REFUSAL);
    else handle(exchange);
  };
}
