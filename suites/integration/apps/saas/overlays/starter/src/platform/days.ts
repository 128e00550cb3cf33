/** `yyyy-MM-dd` in Beijing time. Days compare and sort as text. */
export type Day = string;

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
const BEIJING_OFFSET_MS = 8 * 60 * MINUTE_MS;

export function dayOf(moment: number): Day {
  return formatMoment(moment).slice(0, 10);
}

export function formatMoment(moment: number): string {
  return new Date(moment + BEIJING_OFFSET_MS).toISOString().slice(0, 16).replace('T', ' ');
}

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(first: Day, second: Day): number {
  return (Date.parse(second) - Date.parse(first)) / DAY_MS;
}

export function dayOfMonth(day: Day): number {
  return Number(day.slice(8));
}

/** From 0 for Monday to 6 for Sunday. */
export function weekdayOf(day: Day): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

/** The first day of the month that lies `count` months after this day's. */
export function monthStart(day: Day, count = 0): Day {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + count, 1);
  return date.toISOString().slice(0, 10);
}
