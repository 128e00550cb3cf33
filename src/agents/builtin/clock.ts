/** The agent's time limit. */
export class AgentClock {
  #deadlineMs: number;

  constructor(limitMs: number) {
    this.#deadlineMs = performance.now() + limitMs;
  }

  leftMs(): number {
    return Math.max(0, Math.ceil(this.#deadlineMs - performance.now()));
  }

  ranOut(): boolean {
    return this.leftMs() === 0;
  }

  /** Gives back time that was lost to the provider's errors. */
  refund(lostMs: number): void {
    this.#deadlineMs += lostMs;
  }
}
