// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { today } from '../../platform/clock.ts';
import { addDays, type Day, dayOfMonth, monthStart } from '../../platform/days.ts';
import { insert, select } from '../../platform/db.ts';
import type { Invoice } from '../invoices/invoices.ts';
import type { PlanId } from '../subscriptions/plans.ts';

export interface PaidPeriod {
  plan: PlanId;
  seats: number;
  firstDay: Day;
  lastDay: Day;
}

const DAYS_IN_SHORTEST_MONTH = 28;

/** Oldest first. */
export function periodsOf(teamId: number): PaidPeriod[] {
  return select<PaidPeriod>(
    `SELECT plan, seats, first_day AS firstDay, last_day AS lastDay FROM paid_periods
     WHERE team_id = ? ORDER BY first_day`,
    teamId,
  );
}

/** The first day that the team has not paid for. Days that went by unpaid are not billed afterwards. */
export function firstUnpaidDay(teamId: number): Day {
  const lastDay = periodsOf(teamId).at(-1)?.lastDay;
  return lastDay && lastDay >= today() ? addDays(lastDay, 1) : today();
}

/** A period is one month. One that begins on a date that some months lack runs to the end of the next month. */
export function lastDayOfPeriod(firstDay: Day): Day {
  const date = dayOfMonth(firstDay);
  if (date > DAYS_IN_SHORTEST_MONTH) return addDays(monthStart(firstDay, 2), -1);
  return addDays(monthStart(firstDay, 1), date - 2);
}

export function addPeriod({ id, teamId, plan, seats }: Invoice): void {
  const firstDay = firstUnpaidDay(teamId);
  insert('paid_periods', {
    team_id: teamId,
    invoice_id: id,
    plan,
    seats,
    first_day: firstDay,
    last_day: lastDayOfPeriod(firstDay),
  });
}
