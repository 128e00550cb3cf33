// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { today } from '../../platform/clock.ts';
import { atomically, execute, insert, selectNumber } from '../../platform/db.ts';
import { audit } from '../audit/log.ts';
import { changeCredit, creditOf } from '../credit/credit.ts';
import { monthlyPriceFen, type Subscription } from '../subscriptions/plans.ts';
import { getInvoice, type Invoice } from './invoices.ts';
import { settleInvoice } from './settlement.ts';

export function issueInvoice(teamId: number, subscription: Subscription): Invoice {
  return atomically(() => {
    const number = nextNumber();
    const priceFen = monthlyPriceFen(subscription);
    const creditFen = Math.min(creditOf(teamId), priceFen);
    const id = insert('invoices', {
      number,
      team_id: teamId,
      plan: subscription.plan,
      seats: subscription.seats,
      price_fen: priceFen,
      credit_fen: creditFen,
      due_fen: priceFen - creditFen,
      state: 'open',
      issued_on: today(),
    });
    changeCredit(teamId, -creditFen, `Used for ${number}`);
    audit(teamId, null, 'invoice.issued', number);
    if (creditFen === priceFen)
      settleInvoice(getInvoice(id), { via: 'credit', reference: number, actorId: null });
    return getInvoice(id);
  });
}

/** Withdraws an open invoice, and gives back the credit that it used. */
export function voidInvoice(invoice: Invoice, actorId: number | null): void {
  atomically(() => {
    execute("UPDATE invoices SET state = 'void' WHERE id = ?", invoice.id);
    changeCredit(invoice.teamId, invoice.creditFen, `Back from ${invoice.number}`);
    audit(invoice.teamId, actorId, 'invoice.voided', invoice.number);
  });
}

// The tax office wants numbers without gaps, starting again each year.
export function nextNumber(): string {
  const prefix = `NB-${today().slice(0, 4)}-`;
  const issued = selectNumber('SELECT count(*) FROM invoices WHERE number LIKE ?', `${prefix}%`);
  return `${prefix}${String(issued + 1).padStart(5, '0')}`;
}
