import { Refused } from '../../core/answer.js';
import { DAY_MS, formatBeijingTime, HOUR_MS, parseBeijingTime } from '../time.js';

/** A Beijing day or month, from `startsAt` up to but not including `endsAt`. */
export interface BillPeriod {
  date: string;
  startsAt: number;
  endsAt: number;
}

const READY_AFTER_MS = 9 * HOUR_MS;

export function invalidArguments(message: string): Refused {
  // The misspelling is Alipay's.
  return new Refused('INVAILID_ARGUMENTS', message);
}

export function parsePeriod(date: string): BillPeriod {
  const isMonth = /^\d{4}-\d{2}$/.test(date);
  const startsAt = parseBeijingTime(`${date}${isMonth ? '-01' : ''} 00:00:00`);
  if (startsAt === undefined) throw invalidArguments('bill_date must be yyyy-MM-dd or yyyy-MM.');
  return { date, startsAt, endsAt: isMonth ? nextMonth(startsAt) : startsAt + DAY_MS };
}

export function requireReady({ date, endsAt }: BillPeriod, now: number): void {
  if (now < endsAt) {
    throw invalidArguments(`${date} is not over yet: it is ${formatBeijingTime(now)} in Beijing.`);
  }
  const readyAt = endsAt + READY_AFTER_MS;
  if (now < readyAt) {
    throw new Refused('BILL_NOT_EXIST', `This bill will be ready at ${formatBeijingTime(readyAt)}.`);
  }
}

function nextMonth(startsAt: number): number {
  const later = startsAt + 31 * DAY_MS;
  const dayOfMonth = Number(formatBeijingTime(later).slice(8, 10));
  return later - (dayOfMonth - 1) * DAY_MS;
}
