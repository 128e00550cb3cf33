import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserContext, Request } from 'playwright-core';

const QUIET_MS = 150;
const POLL_MS = 25;
/** A request that lasts longer is taken for a stream or a long poll, which may never end. */
const MAX_REQUEST_MS = 5000;

/** Watches a profile's requests, to tell when its pages have finished reacting. */
export class Traffic {
  readonly #startedAtMs = new Map<Request, number>();
  #lastEventAtMs = 0;

  constructor(context: BrowserContext) {
    const finish = (request: Request): void => {
      this.#startedAtMs.delete(request);
      this.#lastEventAtMs = performance.now();
    };
    context.on('requestfinished', finish).on('requestfailed', finish);
    context.on('request', (request) => {
      this.#lastEventAtMs = performance.now();
      this.#startedAtMs.set(request, this.#lastEventAtMs);
    });
  }

  wasQuietSince(timeMs: number): boolean {
    const oldestMs = performance.now() - MAX_REQUEST_MS;
    const isWaiting = [...this.#startedAtMs.values()].some((startedAtMs) => startedAtMs > oldestMs);
    return !isWaiting && this.#lastEventAtMs < timeMs;
  }

  async untilQuiet(deadlineMs: number): Promise<void> {
    await delay(QUIET_MS);
    while (performance.now() < deadlineMs && !this.wasQuietSince(performance.now() - QUIET_MS)) {
      await delay(POLL_MS);
    }
  }
}
