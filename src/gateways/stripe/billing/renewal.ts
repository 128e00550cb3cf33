// What time does to a subscription. Timers are never withdrawn, so each checks that it is still wanted.
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { defaultMethodOf, withAutoAdvance } from './collection.js';
import { pendingItems, storeDraft, subscriptionInvoice } from './drafts.js';
import { cancelNow, endWithPeriod, expire } from './ending.js';
import { asBilled, cadenceOf, currentPeriodOf, withItems } from './items.js';
import { lineOfSubscriptionItem } from './lines.js';
import type { Subscription } from './objects.js';
import { DAY_SECONDS, HOUR_SECONDS, periodAround } from './periods.js';
import { hasEnded, saveSubscription, withHidden, withLatestInvoice } from './subscription-store.js';

/** How long a first invoice, or that of a pending update, may stay unpaid. */
export const PAYMENT_WINDOW_SECONDS = 23 * HOUR_SECONDS;
const TRIAL_NOTICE_SECONDS = 3 * DAY_SECONDS;

/** Sets the timers of a period that has just begun. */
export function watch(account: Account, subscription: Subscription): void {
  const { id, status } = subscription;
  const { end } = currentPeriodOf(subscription);
  const at = (second: number, action: (current: Subscription) => void): void => {
    account.at(second, () => {
      const current = account.store('subscription').find(id);
      if (current && !hasEnded(current) && currentPeriodOf(current).end === end) action(current);
    });
  };
  if (status === 'incomplete') {
    const deadline = account.now() + PAYMENT_WINDOW_SECONDS;
    account.at(deadline, () => {
      const current = account.store('subscription').find(id);
      if (current?.status === 'incomplete') expire(account, current);
    });
  }
  if (status === 'trialing') {
    const warn = (current: Subscription): void =>
      account.emit('customer.subscription.trial_will_end', current);
    if (end - TRIAL_NOTICE_SECONDS <= account.now()) warn(subscription);
    else at(end - TRIAL_NOTICE_SECONDS, warn);
  }
  at(end, (current) => closePeriod(account, current));
}

/** The subscription as it will be in its next period. It is not stored. */
export function inNextPeriod(subscription: Subscription): Subscription {
  const { billing_cycle_anchor: anchor, items, status } = subscription;
  const start = currentPeriodOf(subscription).end;
  const { end } = periodAround(anchor, cadenceOf(items.data), start);
  const { discount } = subscription[HIDDEN];
  const next = withHidden(
    { ...subscription, status: status === 'trialing' ? 'active' : status },
    { discount: (discount?.end ?? Infinity) <= start ? null : discount },
  );
  return asBilled(withItems(next, items.data, { start, end }));
}

function closePeriod(account: Account, subscription: Subscription): void {
  const { status, trial_settings } = subscription;
  const lacksMethod = status === 'trialing' && !defaultMethodOf(account, subscription);
  const ifLacking = trial_settings.end_behavior.missing_payment_method;
  if (status === 'incomplete') expire(account, subscription);
  else if (subscription.cancel_at_period_end) endWithPeriod(account, subscription);
  else if (lacksMethod && ifLacking === 'cancel') cancelNow(account, subscription);
  else if (lacksMethod && ifLacking === 'pause') pause(account, subscription);
  else if (status !== 'paused') renew(account, subscription);
}

function pause(account: Account, subscription: Subscription): void {
  account.emit(
    'customer.subscription.paused',
    saveSubscription(account, { ...subscription, status: 'paused' }),
  );
}

/** The period moves on at once, an hour before anyone knows whether it will be paid for. */
function renew(account: Account, subscription: Subscription): void {
  const next = inNextPeriod(subscription);
  const invoice = subscriptionInvoice(account, next, {
    reason: 'subscription_cycle',
    period: currentPeriodOf(subscription),
    items: pendingItems(account, next, next.id),
    lines: next.items.data.map((item) => lineOfSubscriptionItem(account, next, item)),
  });
  const renewed = saveSubscription(account, withLatestInvoice(next, invoice));
  storeDraft(account, withAutoAdvance(account, invoice));
  watch(account, renewed);
}
