import { today } from '../../platform/clock.ts';
import { addDays, monthStart } from '../../platform/days.ts';
import { Problem } from '../../platform/problem.ts';
import type { DayRange } from './stints.ts';

export type Month = DayRange;

const MONTH_NAME = /^2\d{3}-(0[1-9]|1[0-2])$/;

/** `name` reads like `2031-07`. Without one, it is this month. */
export function monthNamed(name = today().slice(0, 7)): Month {
  if (!MONTH_NAME.test(name)) throw new Problem(422, 'A month is written like 2031-07.');
  const firstDay = `${name}-01`;
  return { firstDay, lastDay: addDays(monthStart(firstDay, 1), -1) };
}

/** The name of the month that lies `count` months on. */
export function monthAfter({ firstDay }: Month, count: number): string {
  return monthStart(firstDay, count).slice(0, 7);
}

export function monthTitle({ firstDay }: Month): string {
  return new Date(firstDay).toLocaleDateString('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });
}
