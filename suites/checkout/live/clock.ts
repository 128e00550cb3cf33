// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// An account's clock cannot be frozen. So answers stay in frozen time, and timestamps are moved to the present on
// their way to the account: an answer is then right on any day, and grading never looks at the real date.
import { DAY_SECONDS, FROZEN_AT, type SessionParams } from '../challenge.js';

const FROZEN_DAY = new Date(FROZEN_AT * 1000).toISOString().slice(0, 'YYYY-MM-DD'.length);

export const CLOCK_NOTE: string =
  `Your parameters are read as if it were ${FROZEN_DAY} 12:00 UTC (${FROZEN_AT} in epoch seconds), but pages ` +
  'count their dates from the real day on which you open them (`date -u`). So for a date that a page shows N days ' +
  `after today, give the timestamp ${FROZEN_AT} + N × ${DAY_SECONDS}. The practice account reads ` +
  '`billing_cycle_anchor` and `trial_end` in the same way.';

/** The moment that is as many UTC days from today as `timestamp` is from the frozen day. */
export function toPresent(timestamp: number, now: number): number {
  return timestamp + (dayOf(now) - dayOf(FROZEN_AT)) * DAY_SECONDS;
}

/** A trial is given by its length, since the days left until a fixed end depend on the hour. */
export function inPresent(params: SessionParams, now: number): SessionParams {
  if (!params.subscription_data) return params;
  const { trial_end: trialEnd, billing_cycle_anchor: anchor, ...others } = params.subscription_data;
  const subscription_data = {
    ...others,
    ...(trialEnd !== undefined && { trial_period_days: dayOf(trialEnd) - dayOf(FROZEN_AT) }),
    ...(anchor !== undefined && { billing_cycle_anchor: toPresent(anchor, now) }),
  };
  return { ...params, subscription_data };
}

function dayOf(second: number): number {
  return Math.floor(second / DAY_SECONDS);
}
