import { Problem } from '../../platform/problem.ts';
import { invoiceByNumber } from './invoices.ts';
import { settleInvoice } from './settlement.ts';

/** Staff have seen the money on the bank statement. */
export function recordTransfer(number: string, staffId: number, reference: string): void {
  const invoice = invoiceByNumber(number);
  if (invoice.state !== 'open') throw new Problem(409, `${number} is ${invoice.state}.`);
  settleInvoice(invoice, { via: 'transfer', reference, actorId: staffId });
}
