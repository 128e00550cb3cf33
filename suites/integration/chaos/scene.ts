// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What all the stories of a history share: the jobs, the clock, the app's life, and healing.
import { type ChaosGap, type ChaosMove, type ChaosStep, NoEvidence } from 'paygym';
import { describeDuration } from '../world/app-wording.js';
import type { GatewayBase, ShopBase, World } from '../world/world.js';
import { type CallKind, Mishaps } from './mishaps.js';
import { Traffic } from './traffic.js';

export type AnyWorld = World<ShopBase, GatewayBase>;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

const JUMPS_MS: Readonly<Record<string, number>> = { minutes: 2 * MINUTE_MS, hour: HOUR_MS };

export const SHARED_MOVES: readonly ChaosMove[] = [
  { name: 'jobs', isShared: true, weight: () => 3 },
  { name: 'time', isShared: true, weight: () => 1.5, options: { jump: { minutes: 1, hour: 1 } } },
  {
    name: 'kill',
    isShared: true,
    weight: (earlier) => (earlier.some(({ move }) => move === 'kill') ? 0.3 : 3),
  },
];

interface Wear {
  histories: number;
  movedMs: number;
}

const wears = new WeakMap<object, Wear>();

/** What the histories so far have done to a world. */
export function wearOf(world: object): Wear {
  const wear = wears.get(world) ?? { histories: 0, movedMs: 0 };
  wears.set(world, wear);
  return wear;
}

export class Scene {
  readonly world: AnyWorld;
  readonly isPatient: boolean;
  /** Counts the histories of this world, from 1. */
  readonly number: number;
  readonly #notRun: readonly ChaosGap[];
  readonly #traffic: Traffic;
  readonly #mishaps: Mishaps[] = [];
  #isRunningJobs = false;

  constructor(world: AnyWorld, isPatient: boolean, notRun: readonly ChaosGap[]) {
    this.world = world;
    this.isPatient = isPatient;
    this.number = ++wearOf(world).histories;
    this.#notRun = notRun;
    this.#traffic = new Traffic(world.app, isPatient);
  }

  /** Whether the app's driver can express this move or invariant. */
  has(id: string): boolean {
    return !this.#notRun.some((gap) => gap.id === id);
  }

  /** The faults of one more story. */
  newMishaps(gatewayName: string, calls: readonly CallKind[]): Mishaps {
    const mishaps = new Mishaps(this.#traffic, gatewayName, calls);
    this.#mishaps.push(mishaps);
    return mishaps;
  }

  /** Takes one of `SHARED_MOVES`. */
  async take({ move, choices }: ChaosStep): Promise<string | undefined> {
    if (move === 'jobs') return this.runJobs(passOverFailedRun);
    if (move === 'kill') return this.kill();
    return this.passTime(JUMPS_MS[choices.jump ?? ''] ?? 0);
  }

  /** A scheduler starts no run while the last is still going. */
  async runJobs(onError?: (error: unknown) => void): Promise<string | undefined> {
    if (this.#isRunningJobs) return undefined;
    this.#isRunningJobs = true;
    const run = this.world.shop
      .runJobs()
      .catch(onError)
      .finally(() => {
        this.#isRunningJobs = false;
      });
    const { kind } = await this.#traffic.follow(run);
    return kind === 'answered'
      ? 'The scheduled jobs run.'
      : 'The scheduled jobs start, and wait for a held call.';
  }

  async passTime(ms: number): Promise<string> {
    wearOf(this.world).movedMs += ms;
    await this.world.advanceClock(ms);
    return `The clock moves on by ${describeDuration(ms)}.`;
  }

  async kill(): Promise<string> {
    await this.world.app.kill();
    // An app may make the same calls again while it starts, and would never come up if those were held.
    for (const mishaps of this.#mishaps) mishaps.removeHolds();
    await this.#traffic.drain();
    await this.world.app.start();
    return 'The app is killed, and started again.';
  }

  /** Ends every fault, and waits for every request. An app that has died is started again, as in production. */
  async calmDown(): Promise<void> {
    for (const mishaps of this.#mishaps) mishaps.removeAll();
    await this.#traffic.drain();
    if (this.has('kill') && !(await this.world.app.isHealthy())) await this.kill();
  }
}

/** Amid faults a run may rightly answer with an error, or die with the app. One that timed out may still be going. */
function passOverFailedRun(error: unknown): void {
  if (!(error instanceof NoEvidence) || error.message.includes('no answer within')) throw error;
}
