import { sum } from '../report/collections.js';

interface Pace {
  waiting: number;
  finished: number;
  finishedMs: number;
}

/**
 * Estimates the time left from the steps that have finished. Each kind of step has its own pace, because a
 * baseline takes seconds where a model takes minutes.
 */
export class TimeLeft {
  readonly #paces = new Map<string, Pace>();
  readonly #active = new Map<string, { pace: Pace; startedAt: number }>();
  #concurrency: number;

  /** `kinds` has one entry for each step. */
  constructor(kinds: readonly string[], concurrency: number) {
    this.#concurrency = concurrency;
    for (const kind of kinds) this.#paceOf(kind).waiting += 1;
  }

  setConcurrency(concurrency: number): void {
    this.#concurrency = concurrency;
  }

  start(id: string, kind: string, now: number): void {
    const pace = this.#paceOf(kind);
    pace.waiting -= 1;
    this.#active.set(id, { pace, startedAt: now });
  }

  finish(id: string, now: number): void {
    const step = this.#active.get(id);
    if (!step) return;
    this.#active.delete(id);
    step.pace.finished += 1;
    step.pace.finishedMs += now - step.startedAt;
  }

  /** Undefined until a step of every kind has finished, and when only steps that are overdue remain. */
  estimateMs(now: number): number | undefined {
    const paces = [...this.#paces.values()];
    if (paces.some(({ finished }) => finished === 0)) return undefined;
    const meanMs = ({ finished, finishedMs }: Pace): number => finishedMs / finished;
    const activeMs = [...this.#active.values()].map(({ pace, startedAt }) =>
      Math.max(meanMs(pace) - (now - startedAt), 0),
    );
    const waiting = paces.filter((pace) => pace.waiting > 0);
    const workMs = sum(activeMs) + sum(waiting.map((pace) => pace.waiting * meanMs(pace)));
    // However many run at once, the longest step cannot be split.
    return Math.max(workMs / this.#concurrency, ...activeMs, ...waiting.map(meanMs)) || undefined;
  }

  #paceOf(kind: string): Pace {
    const pace = this.#paces.get(kind) ?? { waiting: 0, finished: 0, finishedMs: 0 };
    this.#paces.set(kind, pace);
    return pace;
  }
}

export function formatTimeSpan(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
