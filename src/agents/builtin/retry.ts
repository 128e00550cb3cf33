import { setTimeout as delay } from 'node:timers/promises';
import { Fault } from '../../support/errors.js';
import { plural } from '../../support/text.js';
import type { AgentJob, AgentStop } from '../agent.js';
import type { Endpoint } from '../endpoint.js';
import { PermanentFault } from '../permanent-fault.js';
import type { AgentClock } from './clock.js';
import { diagnose, type Failure } from './failure.js';

/** The bounds for one model call. */
export interface RetryPolicy {
  retries: number;
  /** For a server that has never been reached, which is more likely a wrong address than an outage. */
  firstContactRetries: number;
  /** Doubles with each retry. Used when the provider asks for no particular wait. */
  firstBackoffMs: number;
  maxBackoffMs: number;
  /** All pauses and silent requests together. */
  totalWaitMs: number;
  /** How long a request may produce nothing before it counts as hung. */
  silenceMs: number;
}

export const DEFAULT_RETRY_POLICY: RetryPolicy = {
  retries: 8,
  firstContactRetries: 2,
  firstBackoffMs: 1000,
  maxBackoffMs: 60_000,
  totalWaitMs: 15 * 60_000,
  silenceMs: 10 * 60_000,
};

/** A short time limit shortens the wait for a hung request, but not so far that a slow model looks hung. */
const LEAST_SILENCE_MS = 60_000;

type Caller = Pick<AgentJob, 'signal' | 'notify'> & { limits: { timeMs: number } };

/** Waits out a provider's errors, off the agent's clock, and turns those that last into faults. */
export class Retrier {
  readonly #job: Caller;
  readonly #endpoint: Endpoint;
  readonly #clock: AgentClock;
  readonly #policy: RetryPolicy;
  #hasAnswered = false;

  constructor(job: Caller, endpoint: Endpoint, clock: AgentClock, policy: Partial<RetryPolicy> = {}) {
    this.#job = job;
    this.#endpoint = endpoint;
    this.#clock = clock;
    this.#policy = { ...DEFAULT_RETRY_POLICY, ...policy };
  }

  async call<Answer>(
    request: (silenceMs: number) => Promise<Answer>,
  ): Promise<Answer | { kind: 'stop'; stop: AgentStop }> {
    const { signal, limits } = this.#job;
    const { name } = this.#endpoint;
    const silenceMs = Math.min(this.#policy.silenceMs, Math.max(limits.timeMs, LEAST_SILENCE_MS));
    let waitedMs = 0;

    for (let attempt = 1; ; attempt++) {
      const startedMs = performance.now();
      let failure: Failure;
      try {
        const answer = await request(silenceMs);
        this.#hasAnswered = true;
        return answer;
      } catch (error) {
        signal.throwIfAborted();
        failure = diagnose(error, this.#endpoint);
      }

      const { kind, description } = failure;
      if (kind === 'context-full') {
        return {
          kind: 'stop',
          stop: { stoppedBy: 'tokens', detail: `The context window is full (${description}).` },
        };
      }
      const refusal = this.refusal(failure);
      if (refusal) throw refusal;

      const neverReached = kind === 'unreachable' && !this.#hasAnswered;
      const retries = neverReached ? this.#policy.firstContactRetries : this.#policy.retries;
      const waitMs = failure.retryAfterMs ?? this.#backoffMs(attempt);
      waitedMs += waitMs + (kind === 'silence' ? silenceMs : 0);
      if (attempt > retries || waitedMs > this.#policy.totalWaitMs) throw this.#exhausted(failure, attempt);

      this.#job.notify(
        `${name} failed (${description}). Retry ${attempt} of ${retries} in ${seconds(waitMs)}.`,
      );
      await delay(waitMs, undefined, { signal });
      this.#clock.refund(performance.now() - startedMs);
    }
  }

  /** Jittered, so that attempts which failed together do not return together. */
  #backoffMs(attempt: number): number {
    const fullMs = Math.min(this.#policy.firstBackoffMs * 2 ** (attempt - 1), this.#policy.maxBackoffMs);
    return fullMs * (0.75 + Math.random() / 4);
  }

  /** The fault for a failure that sending the same request again cannot mend. */
  refusal({ kind, description }: Failure): Fault | undefined {
    const { name, baseUrl, key, keyVariable } = this.#endpoint;
    switch (kind) {
      case 'key-refused': {
        const fix = `${key ? 'Check' : 'Set'} ${keyVariable} in the environment or in .env.`;
        return new PermanentFault(`Access to ${name} was refused (${description}). ${fix}`);
      }
      case 'no-credit':
        return new PermanentFault(
          `The account has no credit for ${name} (${description}). Check its billing.`,
        );
      case 'not-found':
        return new PermanentFault(
          `${name} was not found at ${baseUrl} (${description}). Check the model's name and the address.`,
        );
      case 'request-refused': {
        const message = `${name} refused the request (${description}).`;
        // A later refusal may be down to this conversation. The first request is the same in every attempt.
        if (this.#hasAnswered) return new Fault('model-api', message);
        return new PermanentFault(
          `${message} Check the model's name, and that it supports tools and streaming.`,
        );
      }
      default:
        return undefined;
    }
  }

  #exhausted({ kind, description, retryAfterMs }: Failure, attempts: number): Fault {
    const { name, baseUrl } = this.#endpoint;
    const sentences = [`Gave up on ${name} after ${plural(attempts, 'request')} (${description}).`];
    if (retryAfterMs) sentences.push(`The provider asks for a wait of ${seconds(retryAfterMs)}.`);
    sentences.push(kind === 'unreachable' ? `Check that ${baseUrl} can be reached.` : 'Try again later.');
    return new Fault('model-api', sentences.join(' '));
  }
}

function seconds(durationMs: number): string {
  return `${Number((durationMs / 1000).toFixed(1))} s`;
}
