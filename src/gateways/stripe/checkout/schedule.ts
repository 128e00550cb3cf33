// When a subscription is first charged. Everything counts in whole UTC days, since a page shows nothing finer.
import { addPeriods, DAY_SECONDS } from '../billing/periods.js';
import { exclusiveParameters, invalidRequest, missingParameter } from '../wire/errors.js';
import type { Schedule, SessionParams } from './order.js';
import type { Day, Interval } from './view.js';

const TRIAL_END = 'subscription_data[trial_end]';
const TRIAL_DAYS = 'subscription_data[trial_period_days]';
const ANCHOR = 'subscription_data[billing_cycle_anchor]';
const ANCHOR_CONFIG = 'subscription_data[billing_cycle_anchor_config]';

type SubscriptionData = NonNullable<SessionParams['subscription_data']>;

export function scheduleOf(data: SubscriptionData = {}, interval: Interval, now: number): Schedule {
  const { proration_behavior: proration } = data;
  const anchor = anchorOf(data, interval, now);
  const anchorParam = data.billing_cycle_anchor_config ? ANCHOR_CONFIG : ANCHOR;
  const trialEnd = sessionTrialEnd(data, now);
  if (anchor === undefined) {
    if (proration === 'none') throw missingParameter(ANCHOR, `proration_behavior needs ${ANCHOR}.`);
    if (trialEnd === undefined) return { start: { kind: 'today' }, shareDue: 1 };
    return {
      start: { kind: 'trial', days: daysBetween(now, trialEnd), firstChargeOn: dayOf(trialEnd) },
      shareDue: 0,
    };
  }
  if (trialEnd !== undefined) throw exclusiveParameters(anchorParam, 'a trial');
  const periodEnd = addPeriods(now, { interval: interval.unit, interval_count: interval.count }, 1);
  if (anchor <= now || anchor > periodEnd) {
    throw invalidRequest(`${anchorParam} must be in the future, and within one billing period.`, {
      param: anchorParam,
    });
  }
  const isProrated = proration !== 'none';
  return {
    anchor,
    start: { kind: 'anchor', isProrated, firstChargeOn: dayOf(anchor) },
    shareDue: isProrated ? daysBetween(now, anchor) / daysBetween(now, periodEnd) : 0,
  };
}

/** A config stands for the next time that fits it. What it leaves out of the time of day is taken from now. */
function anchorOf(data: SubscriptionData, { unit, count }: Interval, now: number): number | undefined {
  const { billing_cycle_anchor: anchor, billing_cycle_anchor_config: config } = data;
  if (!config) return anchor;
  if (anchor !== undefined) throw exclusiveParameters(ANCHOR, ANCHOR_CONFIG);
  if (unit !== 'month' && unit !== 'year') {
    throw invalidRequest(`${ANCHOR_CONFIG} is only for monthly and yearly prices.`, { param: ANCHOR_CONFIG });
  }
  const today = new Date(now * 1000);
  const {
    hour = today.getUTCHours(),
    minute = today.getUTCMinutes(),
    second = today.getUTCSeconds(),
  } = config;
  const occurrence = (monthsAhead: number): number => {
    const year = today.getUTCFullYear();
    const month = today.getUTCMonth() + monthsAhead;
    const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
    return Date.UTC(year, month, Math.min(config.day_of_month, lastDay), hour, minute, second) / 1000;
  };
  if (config.month === undefined) return occurrence(occurrence(0) > now ? 0 : 1);
  // A period starts in the named month, so one may start a whole number of periods before it.
  const periodMonths = count * (unit === 'year' ? 12 : 1);
  const monthsAhead = ((config.month - 1 - today.getUTCMonth() + 12) % 12) % periodMonths;
  return occurrence(occurrence(monthsAhead) > now ? monthsAhead : monthsAhead + periodMonths);
}

/** Stricter than the subscriptions API: there is no "now", and the end is at least two days off. */
function sessionTrialEnd(data: SubscriptionData, now: number): number | undefined {
  const { trial_end: end, trial_period_days: days } = data;
  if (end === undefined) return days === undefined ? undefined : now + days * DAY_SECONDS;
  if (days !== undefined) throw exclusiveParameters(TRIAL_END, TRIAL_DAYS);
  if (end < now + 2 * DAY_SECONDS || end > now + 730 * DAY_SECONDS) {
    throw invalidRequest(`${TRIAL_END} must be from 48 hours to 730 days ahead.`, { param: TRIAL_END });
  }
  return end;
}

function daysBetween(from: number, to: number): number {
  return Math.floor(to / DAY_SECONDS) - Math.floor(from / DAY_SECONDS);
}

function dayOf(second: number): Day {
  return new Date(second * 1000).toISOString().slice(0, 'YYYY-MM-DD'.length);
}
