// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { App } from 'paygym';
import { waitAtMost } from './waiting.js';
import { GATEWAY_TIMEOUT_MS } from './world.js';

const USUAL_MS = 300;
/** Any longer, and the app gives up the held call, which ends the race too. */
const LONGEST_MS = GATEWAY_TIMEOUT_MS * 0.8;
/** About how many times a request that does real work outlasts one that does none. */
const WORK_PER_PROBE = 20;

/**
 * Gives `work` time to run into a gateway call that is being held. An app that takes requests in turn is rightly
 * blocked, so the wait must end; but an app that is only slow would slip out of the race, so it gets longer.
 */
export async function awaitOverlap(app: App, work: Promise<unknown>, isEnough: () => boolean): Promise<void> {
  const startedAt = Date.now();
  const elapsedMs = (): number => Date.now() - startedAt;
  let probeMs: number | undefined;
  void app.isHealthy().then(() => {
    probeMs = elapsedMs();
  });
  const hasHadTime = (): boolean =>
    probeMs !== undefined && elapsedMs() >= USUAL_MS + probeMs * WORK_PER_PROBE;
  await waitAtMost(LONGEST_MS, work, () => isEnough() || hasHadTime());
}
