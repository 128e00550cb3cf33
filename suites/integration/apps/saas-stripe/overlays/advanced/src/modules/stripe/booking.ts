// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { isBooked, recordCardPayment } from '../invoices/card-payments.ts';
import { forgetEntitlement } from '../periods/entitlement.ts';
import { addBilledPeriod, raisePeriod } from '../periods/periods.ts';
import { dayOfSecond } from './mirror.ts';
import { termsOf } from './prices.ts';

/** Books a paid invoice of Stripe's, once. Call it inside a transaction. */
export function book(teamId: number, invoice: Stripe.Invoice): void {
  if (isBooked(invoice.id)) return;
  const line = invoice.lines.data.find(({ amount }) => amount > 0);
  const terms = termsOf(String(line?.pricing?.price_details?.price));
  if (!line || !terms) return;
  // A renewal's own period is the month that has just ended. Its line has the month that it buys.
  const days = { firstDay: dayOfSecond(line.period.start), lastDay: dayOfSecond(line.period.end) };
  const invoiceId = recordCardPayment(teamId, terms, invoice.amount_paid, invoice.id);
  if (invoice.billing_reason === 'subscription_update') raisePeriod(teamId, days.lastDay, terms);
  else addBilledPeriod(teamId, invoiceId, { ...terms, ...days });
  forgetEntitlement(teamId);
}
