// Billing periods and shares of them. Times are epoch seconds, in UTC.
import type { Recurring } from '../catalogue/price-terms.js';

export type Cadence = Pick<Recurring, 'interval' | 'interval_count'>;

export interface Period {
  start: number;
  end: number;
}

export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 24 * HOUR_SECONDS;

const LONGEST_DAYS = { day: 1, week: 7, month: 31, year: 366 };

/** A month after the 31st is the last day of a shorter month. `periods` may be negative. */
export function addPeriods(anchor: number, { interval, interval_count }: Cadence, periods: number): number {
  const steps = interval_count * periods;
  if (interval === 'day' || interval === 'week') return anchor + steps * LONGEST_DAYS[interval] * DAY_SECONDS;
  const date = new Date(anchor * 1000);
  const dayOfMonth = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + steps * (interval === 'year' ? 12 : 1));
  if (date.getUTCDate() !== dayOfMonth) date.setUTCDate(0);
  return date.getTime() / 1000;
}

/** The whole period that holds `second`. Counted from the anchor, so that 28 February leads back to 31 March. */
export function periodAround(anchor: number, cadence: Cadence, second: number): Period {
  const longestSeconds = LONGEST_DAYS[cadence.interval] * cadence.interval_count * DAY_SECONDS;
  let index = Math.floor((second - anchor) / longestSeconds);
  while (addPeriods(anchor, cadence, index) > second) index--;
  while (addPeriods(anchor, cadence, index + 1) <= second) index++;
  return { start: addPeriods(anchor, cadence, index), end: addPeriods(anchor, cadence, index + 1) };
}

/** What the rest of a period is worth, by the second. Half a minor unit rounds up. */
export function prorate(amountMinor: number, { start, end }: Period, from: number): number {
  // The product of an amount and a year's seconds can be too large for a number.
  const length = BigInt(end - start);
  return Number((2n * BigInt(amountMinor) * BigInt(end - from) + length) / (2n * length));
}
