// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { drainInbox } from './drain.ts';

const RETRY_DELAY_MS = 5000;

let isStarted = false;
let retryTimer: NodeJS.Timeout | undefined;
const runningDrains = new Set<Promise<void>>();

/** Starts with whatever the last process left behind. Returns a function that stops the worker. */
export function startInboxWorker(): () => Promise<void> {
  isStarted = true;
  wakeInboxWorker();
  return async (): Promise<void> => {
    isStarted = false;
    clearTimeout(retryTimer);
    await Promise.all(runningDrains);
  };
}

/** Returns at once. The draining happens outside the caller's request. */
export function wakeInboxWorker(): void {
  setImmediate(() => {
    if (!isStarted) return;
    const drain: Promise<void> = drainOrRetry().finally(() => runningDrains.delete(drain));
    runningDrains.add(drain);
  });
}

async function drainOrRetry(): Promise<void> {
  try {
    await drainInbox();
  } catch (error) {
    // Alipay has been told `success` and will not send these again, so retrying is up to us.
    console.error('The inbox could not be drained:', error);
    clearTimeout(retryTimer);
    retryTimer = setTimeout(wakeInboxWorker, RETRY_DELAY_MS).unref();
  }
}
