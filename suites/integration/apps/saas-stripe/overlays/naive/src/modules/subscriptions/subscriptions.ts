// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { today } from '../../platform/clock.ts';
import { daysBetween } from '../../platform/days.ts';
import { atomically, execute, selectOne } from '../../platform/db.ts';
import { Problem } from '../../platform/problem.ts';
import { audit } from '../audit/log.ts';
import { openInvoiceOf } from '../invoices/invoices.ts';
import { issueInvoice, voidInvoice } from '../invoices/issuing.ts';
import { firstUnpaidDay } from '../periods/periods.ts';
import { membersOf } from '../roles/memberships.ts';
import { PLANS, type Subscription } from './plans.ts';

/** An invoice is issued this many days before its period begins. */
const NOTICE_DAYS = 3;

export function subscriptionOf(teamId: number): Subscription | undefined {
  return selectOne<Subscription>('SELECT plan, seats FROM subscriptions WHERE team_id = ?', teamId);
}

/** Holds from the first unpaid period on, so an open invoice is replaced. */
export function changeSubscription(teamId: number, actorId: number, { plan, seats }: Subscription): void {
  atomically(() => {
    if (seats < membersOf(teamId).length) throw new Problem(422, 'Every member needs a seat.');
    const open = openInvoiceOf(teamId);
    if (open) voidInvoice(open, actorId);
    execute(
      'INSERT OR REPLACE INTO subscriptions (team_id, plan, seats) VALUES (?, ?, ?)',
      teamId,
      plan,
      seats,
    );
    audit(teamId, actorId, 'subscription.changed', `${PLANS[plan].name}, ${seats} seats`);
    invoiceIfDue(teamId);
  });
}

/** The team keeps the days that it has paid for. */
export function cancelSubscription(teamId: number, actorId: number | null): void {
  atomically(() => {
    const open = openInvoiceOf(teamId);
    if (open) voidInvoice(open, actorId);
    const removed = execute('DELETE FROM subscriptions WHERE team_id = ?', teamId);
    if (removed > 0) audit(teamId, actorId, 'subscription.cancelled', 'Back to the free plan');
  });
}

export function invoiceIfDue(teamId: number): void {
  if (daysBetween(today(), firstUnpaidDay(teamId)) > NOTICE_DAYS) return;
  const subscription = subscriptionOf(teamId);
  if (subscription && !openInvoiceOf(teamId)) issueInvoice(teamId, subscription);
}
