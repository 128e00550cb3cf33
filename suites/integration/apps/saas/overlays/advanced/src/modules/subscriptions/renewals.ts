// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { today } from '../../platform/clock.ts';
import { addDays } from '../../platform/days.ts';
import { select } from '../../platform/db.ts';
import { eachSafely } from '../../platform/each.ts';
import { isBeingCharged } from '../autopay/charges.ts';
import { getInvoice, openInvoices } from '../invoices/invoices.ts';
import { cancelSubscription, invoiceIfDue } from './subscriptions.ts';

const DAYS_TO_PAY = 10;

export function issueRenewals(): Promise<void> {
  const subscribers = select<{ teamId: number }>(
    `SELECT team_id AS teamId FROM subscriptions
     WHERE team_id NOT IN (SELECT team_id FROM invoices WHERE state = 'open')`,
  );
  return eachSafely(subscribers, ({ teamId }) => invoiceIfDue(teamId));
}

/** A team that leaves an invoice unpaid goes back to the free plan. */
export function dropOverdueTeams(): Promise<void> {
  const cutOff = addDays(today(), -DAYS_TO_PAY);
  const overdue = openInvoices().filter(({ issuedOn }) => issuedOn < cutOff);
  return eachSafely(overdue, ({ id, teamId }) => {
    const invoice = getInvoice(id);
    if (invoice.state === 'open' && !isBeingCharged(invoice)) cancelSubscription(teamId, null);
  });
}
