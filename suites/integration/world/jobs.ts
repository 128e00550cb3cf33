// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/**
 * Runs an app's scheduled jobs for many scenarios at once. Jobs look at every order, so a run would meet other
 * scenarios' faults, and would do the work that they are waiting to see the app do by itself. Runs therefore
 * take turns with those quiet stretches, and everyone who is waiting for a run shares the next one.
 */
export class Jobs {
  readonly #runOnce: () => Promise<unknown>;
  readonly #lull: () => Promise<void>;
  readonly #quietStretches = new Set<Promise<unknown>>();
  /** The run that has been asked for and has not begun. */
  #next: Promise<void> | undefined;
  #inProgress: Promise<unknown> | undefined;

  /** `lull` lets other scenarios get as far as they can first, so that fewer runs are needed. */
  constructor(runOnce: () => Promise<unknown>, lull: () => Promise<void> = async () => {}) {
    this.#lull = lull;
    this.#runOnce = runOnce;
  }

  /** Resolves after a whole run that began after this call. */
  run(): Promise<void> {
    this.#next ??= this.#runWhenFree();
    return this.#next;
  }

  /** For use inside a quiet stretch, with an app that talks to its gateway only from its jobs. */
  async runOutOfTurn(): Promise<void> {
    await this.#runOnce();
  }

  /** No job runs while `work` does. It must not wait for `run`. */
  quietly<T>(work: () => Promise<T>): Promise<T> {
    const stretch = Promise.allSettled([this.#inProgress]).then(work);
    const forget = (): boolean => this.#quietStretches.delete(stretch);
    this.#quietStretches.add(stretch);
    stretch.then(forget, forget);
    return stretch;
  }

  async #runWhenFree(): Promise<void> {
    // Quiet stretches go first. Each scenario has only a few, so a run is never kept waiting for ever.
    do {
      await Promise.allSettled([this.#inProgress, ...this.#quietStretches]);
      await this.#lull();
    } while (this.#quietStretches.size > 0);
    this.#next = undefined;
    this.#inProgress = this.#runOnce();
    await this.#inProgress;
  }
}
