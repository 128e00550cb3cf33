import { Problem } from './problem.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
export const YEAR_MS = 365 * DAY_MS;

const LONGEST_HIRE_DAYS = 28;
const BEIJING_OFFSET_MS = 8 * HOUR_MS;

export interface Period {
  startsAt: number;
  endsAt: number;
}

/** A started day counts in full. */
export function daysIn({ startsAt, endsAt }: Period): number {
  return Math.ceil((endsAt - startsAt) / DAY_MS);
}

export function overlapMs(first: Period, second: Period): number {
  return Math.max(0, Math.min(first.endsAt, second.endsAt) - Math.max(first.startsAt, second.startsAt));
}

export function requireBookable(period: Period, now: number): void {
  if (period.startsAt < now) throw new Problem('invalid', 'A hire cannot start in the past.');
  if (period.endsAt <= period.startsAt) throw new Problem('invalid', 'A hire must end after it starts.');
  if (daysIn(period) > LONGEST_HIRE_DAYS) {
    throw new Problem('invalid', `A hire lasts at most ${LONGEST_HIRE_DAYS} days.`);
  }
}

/** "2026-05-01 09:30", as the branches' clocks show it. */
export function localTime(instant: number): string {
  return new Date(instant + BEIJING_OFFSET_MS).toISOString().slice(0, 16).replace('T', ' ');
}
