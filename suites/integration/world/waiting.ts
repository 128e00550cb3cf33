// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';

const POLL_MS = 20;
/** Longer than the poll interval that apps are given, so that each nudge finds their work due again. */
const NUDGE_INTERVAL_MS = 120;
const PATIENCE_MS = 4000;
const MIN_NUDGES = 5;
const GIVE_UP_MS = 45_000;

/**
 * Looks until `isDone`, and returns the last thing seen either way. Between looks it nudges the app, say by running
 * its jobs. Patience ends only after both some time and some nudges, so a busy machine does not change a verdict.
 */
export async function eventually<Seen>(
  look: () => Promise<Seen> | Seen,
  isDone: (seen: Seen) => boolean,
  nudge: () => Promise<unknown> = async () => {},
  patienceMs = PATIENCE_MS,
): Promise<Seen> {
  const startedAt = Date.now();
  let nudges = 0;
  let nextNudgeAt = startedAt + POLL_MS;
  for (;;) {
    const seen = await look();
    const elapsedMs = Date.now() - startedAt;
    const isPatient =
      elapsedMs < patienceMs || (nudges < MIN_NUDGES && (nudges < 2 || elapsedMs < GIVE_UP_MS));
    if (isDone(seen) || !isPatient) return seen;
    if (Date.now() < nextNudgeAt) {
      await delay(POLL_MS);
      continue;
    }
    await nudge();
    nudges += 1;
    nextNudgeAt = Date.now() + NUDGE_INTERVAL_MS;
  }
}

/** Waits until `isOver`, but no longer than `timeoutMs`. */
export async function waitUntil(timeoutMs: number, isOver: () => boolean): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  while (!isOver() && Date.now() < deadline) await delay(POLL_MS / 2);
}

/** Waits for `work`, or until `isEnough`, or for `timeoutMs`: for work that may rightly be blocked. */
export function waitAtMost(
  timeoutMs: number,
  work: Promise<unknown>,
  isEnough: () => boolean,
): Promise<void> {
  let isSettled = false;
  void Promise.allSettled([work]).then(() => {
    isSettled = true;
  });
  return waitUntil(timeoutMs, () => isSettled || isEnough());
}
