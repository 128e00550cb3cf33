// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Problem } from '../../platform/problem.ts';
import { checkoutOf } from '../stripe/watching.ts';
import { invoiceByNumber } from './invoices.ts';
import { settleInvoice } from './settlement.ts';

/** Staff have seen the money on the bank statement. */
export function recordTransfer(number: string, staffId: number, reference: string): void {
  const invoice = invoiceByNumber(number);
  if (invoice.state !== 'open') throw new Problem(409, `${number} is ${invoice.state}.`);
  if (checkoutOf(invoice.teamId))
    throw new Problem(409, 'The team may be paying by card. Try again tomorrow.');
  settleInvoice(invoice, { via: 'transfer', reference, actorId: staffId });
}
