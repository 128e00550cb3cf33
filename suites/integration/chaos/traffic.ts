// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';
import type { App } from 'paygym';

const POLL_MS = 10;
/** How long nothing must move before a request counts as blocked by a held call. */
const QUIET_MS = { usual: 100, patient: 400 };
/** About how many times a request that does real work outlasts one that does none. */
const WORK_PER_PROBE = 10;
/** For an app with one worker, which answers not even a probe while a call is held. */
const LONGEST_QUIET_MS = 2000;

/** How far a request got. `held`: the gateway holds its call. `blocked`: it waits behind a call that is held. */
export type Progress<Answer> = { kind: 'answered'; answer: Answer } | { kind: 'held' | 'blocked' };

/**
 * The requests of one history that are under way. A step ends when its request can get no further. To misjudge that,
 * on a busy machine, gives another interleaving, which a correct app survives just as well.
 */
export class Traffic {
  readonly #app: Pick<App, 'isHealthy'>;
  readonly #isPatient: boolean;
  readonly #quietMs: number;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #holders: (() => boolean)[] = [];
  readonly #errors: unknown[] = [];
  #movedAt = Date.now();
  #probe: { since: number; tookMs?: number } | undefined;

  constructor(app: Pick<App, 'isHealthy'>, isPatient: boolean) {
    this.#app = app;
    this.#isPatient = isPatient;
    this.#quietMs = isPatient ? QUIET_MS.patient : QUIET_MS.usual;
  }

  /** Until one of these says that it holds a call, every request is awaited in full. */
  watchHolder(isHolding: () => boolean): void {
    this.#holders.push(isHolding);
  }

  /** Follows a request until it is answered, held or blocked. It then goes on by itself. */
  async follow<Answer>(request: Promise<Answer>, isHeld = (): boolean => false): Promise<Progress<Answer>> {
    let isOver = false;
    const over = request
      .catch((error: unknown) => this.#errors.push(error))
      .then(() => {
        isOver = true;
        this.#pending.delete(over);
        this.#movedAt = Date.now();
      });
    this.#pending.add(over);
    await this.#waitFor(over, () => isOver || isHeld());
    if (isOver) return { kind: 'answered', answer: await request };
    return { kind: isHeld() ? 'held' : 'blocked' };
  }

  /** Waits for requests that were left under way, as far as they can get. */
  async catchUp(requests: readonly Promise<unknown>[]): Promise<void> {
    await this.follow(Promise.allSettled(requests));
  }

  /** An app may answer first and call its gateway afterwards. A patient history leaves it time for that. */
  async linger(): Promise<void> {
    if (!this.#isPatient) return;
    const sentAt = Date.now();
    await Promise.race([this.#app.isHealthy(), delay(LONGEST_QUIET_MS / WORK_PER_PROBE)]);
    await delay(QUIET_MS.usual + (Date.now() - sentAt) * WORK_PER_PROBE);
  }

  /** Waits for every request, and throws what any of them threw. No call may be held. */
  async drain(): Promise<void> {
    await Promise.all(this.#pending);
    if (this.#errors.length > 0) throw this.#errors[0];
  }

  async #waitFor(over: Promise<unknown>, isEnough: () => boolean): Promise<void> {
    this.#movedAt = Date.now();
    while (!isEnough()) {
      if (this.#holders.some((isHolding) => isHolding()) && this.#isQuiet()) return;
      await Promise.race([over, delay(POLL_MS)]);
    }
  }

  /** An app that is only slow is slow to answer a probe too, and so gets longer. */
  #isQuiet(): boolean {
    const quietMs = Date.now() - this.#movedAt;
    if (quietMs < this.#quietMs / 2) return false;
    if (this.#probe?.since !== this.#movedAt) this.#sendProbe();
    const probeMs = this.#probe?.tookMs ?? Infinity;
    return quietMs >= Math.min(this.#quietMs + probeMs * WORK_PER_PROBE, LONGEST_QUIET_MS);
  }

  #sendProbe(): void {
    const probe: { since: number; tookMs?: number } = { since: this.#movedAt };
    const sentAt = Date.now();
    this.#probe = probe;
    void this.#app.isHealthy().then(() => {
      probe.tookMs = Date.now() - sentAt;
    });
  }
}
