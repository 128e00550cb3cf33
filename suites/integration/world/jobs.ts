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
  /** The quiet stretches that not even a run out of turn may disturb. */
  readonly #undisturbed = new Set<Promise<unknown>>();
  readonly #runsOutOfTurn = new Set<Promise<unknown>>();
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
    while (this.#undisturbed.size > 0) await Promise.allSettled(this.#undisturbed);
    await track(this.#runsOutOfTurn, this.#runOnce());
  }

  /** No job runs in its turn while `work` does. It must not wait for `run`. */
  quietly<T>(work: () => Promise<T>): Promise<T> {
    return track(this.#quietStretches, Promise.allSettled([this.#inProgress]).then(work));
  }

  /** No job runs at all while `work` does: for seeing what the app does without them. */
  undisturbed<T>(work: () => Promise<T>): Promise<T> {
    const afterOtherRuns = (): Promise<T> => Promise.allSettled(this.#runsOutOfTurn).then(work);
    return track(this.#undisturbed, this.quietly(afterOtherRuns));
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

/** Keeps `work` in a set until it settles. */
function track<T>(pending: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  const forget = (): boolean => pending.delete(work);
  pending.add(work);
  work.then(forget, forget);
  return work;
}
