import { UsageError } from '../../support/errors.js';
import { MinHeap } from './min-heap.js';

export interface Clock {
  /** Epoch milliseconds as the gateway sees them: wall time plus everything advanced so far. */
  now(): number;
  /** Moves time forward, firing the timers that fall due on the way, in order. */
  advance(ms: number): void;
}

export interface Timer {
  cancel(): void;
}

interface Appointment {
  dueAt: number;
  sequence: number;
  action: (() => void) | undefined;
}

// setTimeout fires at once when given more than this.
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
// Providers write years with four digits.
const END_OF_TIME = Date.UTC(9000, 0);

export class VirtualClock implements Clock {
  readonly #appointments = new MinHeap<Appointment>(
    (left, right) => left.dueAt - right.dueAt || left.sequence - right.sequence,
  );
  #offsetMs = 0;
  #scheduled = 0;
  #alarm: NodeJS.Timeout | undefined;
  #stopped = false;
  readonly #frozenAt: number | undefined;

  /** With `frozenAt`, in epoch milliseconds, time starts there and moves only by `advance`. */
  constructor(frozenAt?: number) {
    this.#frozenAt = frozenAt;
  }

  now(): number {
    return this.#wallTime() + this.#offsetMs;
  }

  advance(ms: number): void {
    if (!Number.isSafeInteger(ms) || ms < 0 || this.now() + ms > END_OF_TIME) {
      throw new UsageError(
        `The clock cannot advance by ${ms} ms. Give a whole number, 0 or more, that ends before the year 9000.`,
      );
    }
    const finalOffsetMs = this.#offsetMs + ms;
    this.#fireUntil(this.#wallTime() + finalOffsetMs);
    this.#offsetMs = finalOffsetMs;
    this.#setAlarm();
  }

  /** Runs `action` once the clock reaches `dueAt`, whether by waiting or by `advance`. */
  at(dueAt: number, action: () => void): Timer {
    const appointment: Appointment = { dueAt, sequence: this.#scheduled++, action };
    this.#appointments.push(appointment);
    if (this.#appointments.peek() === appointment) this.#setAlarm();
    return {
      cancel: () => {
        appointment.action = undefined;
      },
    };
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#alarm);
  }

  #wallTime(): number {
    return this.#frozenAt ?? Date.now();
  }

  #fireUntil(limit: number): void {
    let next = this.#appointments.peek();
    while (next && next.dueAt <= limit && !this.#stopped) {
      this.#appointments.pop();
      // An action must see its own due time, not the end of a long jump.
      this.#offsetMs = Math.max(this.#offsetMs, next.dueAt - this.#wallTime());
      next.action?.();
      next = this.#appointments.peek();
    }
  }

  #setAlarm(): void {
    clearTimeout(this.#alarm);
    const next = this.#appointments.peek();
    if (!next || this.#stopped) return;
    const delayMs = Math.min(Math.max(next.dueAt - this.now(), 0), LONGEST_TIMEOUT_MS);
    this.#alarm = setTimeout(() => this.advance(0), delayMs).unref();
  }
}
