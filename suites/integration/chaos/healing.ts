// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';
import type { ChaosViolation } from 'paygym';
import { eventually } from '../world/waiting.js';
import { POLL_INTERVAL_MS } from '../world/world.js';
import { HOUR_MS, MINUTE_MS, type Scene } from './scene.js';

export const HEALING =
  'Then every fault ends, unacknowledged notifications are sent again, and the jobs run.';

/** An app may space its retries out, so the clock moves by each of these in turn while anything is wrong. */
const JUMPS_MS = [0, 2 * MINUTE_MS, HOUR_MS];
const PATIENT_JUMPS_MS = [...JUMPS_MS, 3 * HOUR_MS];
/** The first run may only learn what the second has to do. */
const RUNS_AFTER_JUMP = 2;
const PATIENCE_MS = 1000;

export interface Healing {
  /** Runs once every fault has ended, before any retry or job can change the books. */
  whenCalm?(): Promise<unknown>;
  /** Does what the gateway and people would do again by themselves. */
  retry(): Promise<unknown>;
  /** What is wrong now. */
  look(): Promise<ChaosViolation[]>;
  /** Invariants that must hold within minutes, because a longer wait would only hide the harm. */
  urgent?: readonly string[];
}

/** Heals a history, and returns what is still wrong when waiting no longer helps. */
export async function heal(scene: Scene, healing: Healing): Promise<ChaosViolation[]> {
  const { whenCalm, retry, look, urgent = [] } = healing;
  const nudge = async (): Promise<void> => {
    await delay(POLL_INTERVAL_MS);
    await retry();
    if (scene.has('jobs')) await scene.runJobs();
  };
  await scene.calmDown();
  await whenCalm?.();

  let violations: ChaosViolation[] = [];
  const overdue: ChaosViolation[] = [];
  for (const jumpMs of scene.isPatient ? PATIENT_JUMPS_MS : JUMPS_MS) {
    if (jumpMs >= HOUR_MS && overdue.length === 0) {
      overdue.push(...violations.filter(({ invariant }) => urgent.includes(invariant)));
    }
    if (jumpMs > 0 && scene.has('time')) await scene.passTime(jumpMs);
    for (let run = 0; run < RUNS_AFTER_JUMP; run++) await nudge();
    violations = scene.isPatient ? await eventually(look, isDecided, nudge, PATIENCE_MS) : await look();
    if (isDecided(violations)) break;
  }
  return [...overdue, ...violations];
}

/** True when each story is either sound, or harmed for good. */
function isDecided(violations: readonly ChaosViolation[]): boolean {
  return violations.every(({ story }) => violations.some((other) => other.story === story && other.isFinal));
}
