import type { AgentJob, AgentStop } from './agent.js';
import type { Endpoint } from './endpoint.js';
import { type PriceOverrides, type Pricer, pricerFor } from './prices.js';
import { addUsd, type CallUsage } from './usage.js';

/** The run's side of an attempt's spending. */
export interface Account {
  readonly prices?: PriceOverrides | undefined;
  /** `countedUsd` is what counts against a budget: the cost, or an estimate where no usage was reported. */
  charge(costUsd: number | undefined, countedUsd: number): void;
  /** Throws a `Fault` of kind `budget` once the run may spend no more. */
  assertFunds(): void;
}

type Caller = Pick<AgentJob, 'limits' | 'account'>;

/** Counts one attempt's model calls, tokens and cost against its limits. */
export class Meter {
  readonly #job: Caller;
  readonly #price: Pricer;
  #turns = 0;
  #tokens = 0;
  #countedUsd = 0;

  static async open(job: Caller, { name }: Endpoint): Promise<Meter> {
    return new Meter(job, await pricerFor(name, job.account?.prices));
  }

  private constructor(job: Caller, price: Pricer) {
    this.#job = job;
    this.#price = price;
  }

  /** Takes a turn, or names the limit that forbids one. The attempt's own limits come before the run's budget. */
  startCall(): AgentStop | undefined {
    const { limits, account } = this.#job;
    if (this.#tokens >= limits.tokens) return { stoppedBy: 'tokens' };
    if (limits.costUsd !== undefined && this.#countedUsd >= limits.costUsd) return { stoppedBy: 'cost' };
    if (this.#turns >= limits.turns) return { stoppedBy: 'turns' };
    account?.assertFunds();
    this.#turns += 1;
    return undefined;
  }

  /** Gives back the turn of a call that brought no reply. */
  cancelCall(): void {
    this.#turns -= 1;
  }

  /** Returns the call's cost, or null if it is unknown. An estimate keeps the limits in force but is never reported. */
  charge(usage: CallUsage | undefined, estimate: () => CallUsage): number | null {
    const counted = usage ?? estimate();
    const countedUsd = this.#price(counted);
    this.#tokens += counted.inputTokens + counted.outputTokens;
    this.#countedUsd = addUsd(this.#countedUsd, countedUsd ?? 0);
    const costUsd = usage && countedUsd;
    this.#job.account?.charge(costUsd, countedUsd ?? 0);
    return costUsd ?? null;
  }
}
