// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Day } from '../../../drivers/agreements.js';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

export function dayAt(moment: number): Day {
  return new Date(moment + 8 * HOUR_MS).toISOString().slice(0, 10);
}

interface Timekeeper {
  gateway: { now(): number };
  advanceClock(ms: number): Promise<void>;
}

const calendars = new WeakMap<Timekeeper, Calendar>();

/**
 * Lets many scenarios share an app's one clock. Time moves only when all who have joined are waiting for a later day,
 * and then only as far as the earliest of those days.
 */
export class Calendar {
  readonly #world: Timekeeper;
  #waiting: { day: Day; arrive(moved: Promise<void>): void }[] = [];
  #joined = 0;

  static of(world: Timekeeper): Calendar {
    const calendar = calendars.get(world) ?? new Calendar(world);
    calendars.set(world, calendar);
    return calendar;
  }

  private constructor(world: Timekeeper) {
    this.#world = world;
  }

  get today(): Day {
    return dayAt(this.#world.gateway.now());
  }

  /** Whenever a scenario is graded, only the year differs, and with it the length of February. */
  inJanuary(date: number): Day {
    return addDays(this.nextYearOn('01-01'), date - 1);
  }

  nextYearOn(monthAndDate: string): Day {
    return `${Number(this.today.slice(0, 4)) + 1}-${monthAndDate}`;
  }

  /** Side by side. All of them end before the verdict, so that none is left waiting on the calendar. */
  async attendEach<Variant>(
    variants: readonly Variant[],
    work: (variant: Variant) => Promise<void>,
  ): Promise<void> {
    const endings = await Promise.allSettled(variants.map((variant) => this.attend(() => work(variant))));
    for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
  }

  /** Time stands still for `work`, except while it waits in `until`. */
  async attend(work: () => Promise<void>): Promise<void> {
    this.#joined += 1;
    try {
      await work();
    } finally {
      this.#joined -= 1;
      void this.#moveIfAllWait();
    }
  }

  async until(day: Day): Promise<void> {
    if (day <= this.today) return;
    await new Promise<void>((arrive) => {
      this.#waiting.push({ day, arrive });
      void this.#moveIfAllWait();
    });
  }

  async #moveIfAllWait(): Promise<void> {
    // Scenarios that start together must all have joined before the first move.
    await nextTurn();
    const [day] = this.#waiting.map((waiter) => waiter.day).sort();
    if (day === undefined || this.#waiting.length < this.#joined) return;
    const due = this.#waiting.filter((waiter) => waiter.day === day);
    this.#waiting = this.#waiting.filter((waiter) => waiter.day !== day);
    // Early morning in Beijing, when UTC is still on the day before.
    const moment = Date.parse(`${day}T02:00+08:00`);
    const moved = this.#world.advanceClock(Math.max(moment - this.#world.gateway.now(), 0));
    for (const waiter of due) waiter.arrive(moved);
  }
}
