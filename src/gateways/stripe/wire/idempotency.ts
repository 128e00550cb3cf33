import { isDeepStrictEqual } from 'node:util';
import { ApiError, invalidRequest } from './errors.js';

export interface Result {
  status: number;
  body: object;
}

export interface KeyedRequest {
  requestId: string;
  path: string;
  params: object;
}

interface KeyUse extends KeyedRequest {
  result: Result;
  expiresAt: number;
}

const MAX_KEY_LENGTH = 255;
const KEPT_MS = 24 * 60 * 60_000;

/** One account's idempotency keys. */
export class IdempotencyKeys {
  readonly #uses = new Map<string, KeyUse>();
  readonly #inFlight = new Set<string>();

  assertUsable(key: string): void {
    if (key.length > MAX_KEY_LENGTH) {
      throw invalidRequest(`An idempotency key may be at most ${MAX_KEY_LENGTH} characters long.`);
    }
    if (!this.#inFlight.has(key)) return;
    const message = `An earlier request with the idempotency key "${key}" is still running. Try again later.`;
    throw new ApiError(409, { type: 'idempotency_error', code: 'idempotency_key_in_use', message });
  }

  /** Marks the key as in flight until the returned function is called. */
  occupy(key: string): () => void {
    this.#inFlight.add(key);
    return () => this.#inFlight.delete(key);
  }

  /** The earlier use of the key, which must have been for the same request. */
  recall(key: string, request: KeyedRequest, now: number): KeyUse | undefined {
    const use = this.#uses.get(key);
    if (!use || use.expiresAt <= now) return undefined;
    if (use.path === request.path && isDeepStrictEqual(use.params, request.params)) return use;
    const difference = use.path === request.path ? 'with other parameters' : `for ${use.path}`;
    const message = `The idempotency key "${key}" was first used ${difference}. A new request needs a new key.`;
    throw new ApiError(400, { type: 'idempotency_error', message });
  }

  remember(key: string, request: KeyedRequest, result: Result, now: number): void {
    this.#uses.set(key, { ...request, result, expiresAt: now + KEPT_MS });
  }
}
