import { DAY_MS, formatBeijingTime, parseBeijingTime } from '../time.js';
import type { PeriodRule } from './agreement.js';

// Dates are `yyyy-MM-dd`, which sort as text.
const EARLY_DAYS = 5;
const LAST_MONTHLY_DAY = 28;

export function beijingDate(epochMs: number): string {
  return formatBeijingTime(epochMs).slice(0, 10);
}

/** A real date, and for monthly periods one that every month has. */
export function canBeDue(date: string, periodType: PeriodRule['periodType']): boolean {
  if (parseBeijingTime(`${date} 00:00:00`) === undefined) return false;
  return periodType === 'DAY' || Number(date.slice(8)) <= LAST_MONTHLY_DAY;
}

export function firstChargeableDate(dueDate: string): string {
  return new Date(Date.parse(dueDate) - EARLY_DAYS * DAY_MS).toISOString().slice(0, 10);
}

/** The due date after a charge. Periods that went by uncharged are skipped. */
export function followingDueDate(
  { periodType, period }: PeriodRule,
  dueDate: string,
  paidOn: string,
): string {
  const date = new Date(dueDate);
  do {
    if (periodType === 'DAY') date.setUTCDate(date.getUTCDate() + period);
    else date.setUTCMonth(date.getUTCMonth() + period);
  } while (date.getTime() <= Date.parse(paidOn));
  return date.toISOString().slice(0, 10);
}
