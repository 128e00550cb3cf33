/** The agent's time limit. */
export class AgentClock {
  readonly #limitMs: number;
  #deadlineMs: number;
  #refundedUntilMs = 0;

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
    this.#deadlineMs = performance.now() + limitMs;
  }

  restart(): void {
    this.#deadlineMs = performance.now() + this.#limitMs;
  }

  leftMs(): number {
    return Math.max(0, Math.ceil(this.#deadlineMs - performance.now()));
  }

  ranOut(): boolean {
    return this.leftMs() === 0;
  }

  /** Gives back the time just lost to the provider's errors. Calls that waited together get it once. */
  refund(lostMs: number): void {
    const nowMs = performance.now();
    this.#deadlineMs += Math.min(lostMs, nowMs - this.#refundedUntilMs);
    this.#refundedUntilMs = nowMs;
  }

  /** Takes a refund back, when the errors turn out to be the agent's own. */
  forfeit(refundedMs: number): void {
    this.#deadlineMs -= refundedMs;
  }
}
