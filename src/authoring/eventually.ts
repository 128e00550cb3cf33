import { setTimeout as delay } from 'node:timers/promises';
import { CheckFailure } from '../contract/check.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const POLL_MS = 50;

/** Runs `expectations` again until they hold. At the deadline, their last failure fails the check. */
export async function eventually<T>(
  expectations: () => Promise<T> | T,
  { timeoutMs = DEFAULT_TIMEOUT_MS }: { timeoutMs?: number } = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    // One try starts after the deadline, so that a stall of the grader's own costs the app nothing.
    const isLastTry = performance.now() >= deadline;
    try {
      return await expectations();
    } catch (error) {
      if (isLastTry || !(error instanceof CheckFailure)) throw error;
    }
    await delay(POLL_MS);
  }
}
