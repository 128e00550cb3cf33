import { setMaxListeners } from 'node:events';
import { Fault } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import type { AgentJob, AgentStop } from '../agent.js';
import { AgentClock } from '../builtin/clock.js';
import { DEFAULT_RETRY_POLICY, Retrier, type RetryPolicy } from '../builtin/retry.js';
import type { Endpoint } from '../endpoint.js';
import type { Meter } from '../meter.js';
import { Recorder } from './recorder.js';
import { ServiceRecord } from './service-record.js';

/** Refusals cost no turn, so this is what ends a program that sends nothing else. */
const MAX_REFUSALS = 200;

/** What all the model calls of one attempt share. */
export class Session {
  readonly endpoint: Endpoint;
  readonly meter: Meter;
  readonly policy: RetryPolicy;
  readonly clock: AgentClock;
  readonly retrier: Retrier;
  readonly recorder: Recorder;
  readonly service: ServiceRecord;
  readonly #ended = new AbortController();
  readonly #cancelled = new AbortController();
  readonly #unserved = new Set<string>();
  #ending: AgentStop | Fault | undefined;
  #refusals = 0;

  constructor(job: AgentJob, endpoint: Endpoint, meter: Meter, policy: Partial<RetryPolicy> = {}) {
    this.endpoint = endpoint;
    this.meter = meter;
    this.policy = { ...DEFAULT_RETRY_POLICY, ...policy };
    this.clock = new AgentClock(job.limits.timeMs);
    this.retrier = new Retrier({ ...job, signal: this.cancelled }, endpoint, this.clock, policy);
    this.recorder = new Recorder(job.transcript, job.instruction);
    this.service = new ServiceRecord(endpoint.name);
    setMaxListeners(0, this.cancelled);
  }

  /** Aborts when the program must stop. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  /** Aborts when even the calls in progress are to be given up. */
  get cancelled(): AbortSignal {
    return this.#cancelled.signal;
  }

  /** The first reason counts: an attempt that has reached a limit is graded, whatever fails after that. */
  get ending(): AgentStop | Fault | undefined {
    return this.#ending;
  }

  end(reason: AgentStop | Fault): void {
    this.#ending ??= reason;
    this.#ended.abort();
    if (this.#ending instanceof Fault) this.cancel();
  }

  cancel(): void {
    this.#cancelled.abort();
  }

  /** Counts once for each path: Hermes, and each subagent of it, tries several to learn what kind of server this is. */
  noteUnserved(note: string): void {
    if (this.#unserved.has(note) || this.#ending) return;
    this.#unserved.add(note);
    this.noteRefusal(note);
  }

  noteRefusal(note: string): void {
    this.#refusals += 1;
    if (this.#refusals <= MAX_REFUSALS) this.recorder.addNote(clip(note, 1000));
    else this.end({ stoppedBy: 'error', detail: `More than ${MAX_REFUSALS} of its requests were refused.` });
  }
}
