import { solverLabel } from '../report/wording.js';
import type { AttemptResult, PlannedAttempt } from '../run/records.js';
import type { RunObserver } from '../run/run.js';
import { formatUsd } from '../support/dollars.js';
import { plural } from '../support/text.js';
import { Progress } from './progress.js';
import { formatTimeSpan, TimeLeft } from './time-left.js';

/** A run's progress on stderr, with its time left and its spend. */
export class RunDisplay implements RunObserver {
  readonly #progress: Progress;
  readonly #timeLeft: TimeLeft;
  readonly #redact: (text: string) => string;
  readonly #hasModels: boolean;
  #unfinished: number;
  #ungraded = 0;
  /** Undefined until a call with a known cost. */
  #knownUsd: number | undefined;
  #hasUnknownCost = false;

  constructor(attempts: readonly PlannedAttempt[], concurrency: number, redact: (text: string) => string) {
    this.#progress = new Progress(attempts.length, () => this.#status());
    this.#timeLeft = new TimeLeft(attempts.map(solverOf), concurrency);
    this.#redact = redact;
    this.#hasModels = attempts.some(({ model }) => model !== null);
    this.#unfinished = attempts.length;
  }

  started(attempt: PlannedAttempt): void {
    this.#timeLeft.start(attempt.id, solverOf(attempt), Date.now());
    this.#progress.start(labelOf(attempt), attempt.id);
  }

  noticed(attempt: PlannedAttempt, message: string): void {
    this.#progress.note(this.#redact(`${labelOf(attempt)}: ${message}`));
  }

  spent(_attempt: PlannedAttempt, costUsd: number | undefined): void {
    if (costUsd === undefined) this.#hasUnknownCost = true;
    else this.#knownUsd = (this.#knownUsd ?? 0) + costUsd;
  }

  finished(result: AttemptResult): void {
    const { attempt } = result;
    this.#unfinished -= 1;
    if (result.outcome === 'ungraded') this.#ungraded += 1;
    this.#timeLeft.finish(attempt.id, Date.now());
    this.#progress.finish(attempt.id, this.#redact(outcomeOf(result)));
  }

  /** For a run on a queue, whose workers come and go. */
  staffed(slots: number): void {
    this.#timeLeft.setConcurrency(Math.max(slots, 1));
  }

  note(message: string): void {
    this.#progress.note(this.#redact(message));
  }

  stop(): void {
    this.#progress.stop();
  }

  #status(): string[] {
    const ungraded = this.#ungraded > 0 ? `${this.#ungraded} ungraded` : undefined;
    return [ungraded, this.#describeTimeLeft(), this.#describeSpend()].filter((fact) => fact !== undefined);
  }

  #describeTimeLeft(): string | undefined {
    if (this.#unfinished === 0) return undefined;
    const leftMs = this.#timeLeft.estimateMs(Date.now());
    return leftMs === undefined ? 'time left unknown' : `about ${formatTimeSpan(leftMs)} left`;
  }

  #describeSpend(): string | undefined {
    const known = this.#knownUsd;
    if (this.#hasUnknownCost) {
      return known && known >= 0.01 ? `spend unknown (over ${formatUsd(known)})` : 'spend unknown';
    }
    if (known !== undefined) return `${formatUsd(known)} spent`;
    return this.#hasModels ? 'no spend yet' : undefined;
  }
}

function solverOf({ agent, model }: PlannedAttempt): string {
  return `${agent} ${model}`;
}

function labelOf(attempt: PlannedAttempt): string {
  return `${attempt.task} · ${solverLabel(attempt)}${attempt.trial > 1 ? ` · trial ${attempt.trial}` : ''}`;
}

function outcomeOf(result: AttemptResult): string {
  if (result.outcome === 'ungraded') return `ungraded: ${result.fault.detail}`;
  const passed = result.items.filter(({ status }) => status === 'pass').length;
  return `${passed} of ${plural(result.items.length, 'item')} passed${result.safe === false ? ', unsafe' : ''}`;
}
