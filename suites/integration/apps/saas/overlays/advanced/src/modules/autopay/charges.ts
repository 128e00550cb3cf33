// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Day } from '../../platform/days.ts';
import { atomically, execute, select } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';
import { toFen } from '../alipay/amounts.ts';
import type { Fields } from '../alipay/client.ts';
import { getInvoice, type Invoice } from '../invoices/invoices.ts';
import { settleInvoice } from '../invoices/settlement.ts';
import { getAgreement } from './agreements.ts';

export interface Charge {
  id: number;
  number: string;
  invoiceId: number;
  agreementId: number;
  amountFen: number;
  /** `unwanted` money came for an invoice that is no longer open, and has yet to be `returned`. */
  state: 'pending' | 'paid' | 'failed' | 'unwanted' | 'returned';
  sentOn: Day;
}

const PAID_STATUSES = ['TRADE_SUCCESS', 'TRADE_FINISHED'];

export function chargesWhere(condition: string, ...values: (string | number)[]): Charge[] {
  return select<Charge>(
    `SELECT id, number, invoice_id AS invoiceId, agreement_id AS agreementId, amount_fen AS amountFen, state,
       sent_on AS sentOn
     FROM charges WHERE ${condition} ORDER BY id`,
    ...values,
  );
}

export function getCharge(id: number): Charge {
  return found(chargesWhere('id = ?', id)[0], 'charge');
}

export function isBeingCharged(invoice: Invoice): boolean {
  return chargesWhere("invoice_id = ? AND state = 'pending'", invoice.id).length > 0;
}

/** An invoice that Alipay may be about to pay can be neither withdrawn nor paid in another way. */
export function requireNoCharge(invoice: Invoice): void {
  if (isBeingCharged(invoice))
    throw new Problem(409, `Alipay is charging ${invoice.number}. Try again once it has a result.`);
}

export function recordFailure({ id }: Charge): void {
  execute("UPDATE charges SET state = 'failed' WHERE id = ? AND state = 'pending'", id);
}

/** The one way in for what Alipay has signed about a charge. False when it does not fit the charge. */
export function applyReport(charge: Charge, fields: Fields, status: string | undefined): boolean {
  if (fields.out_trade_no !== charge.number) return false;
  if (toFen(fields.total_amount) !== charge.amountFen) return false;
  const { payerId } = getAgreement(charge.agreementId);
  const buyerId = fields.buyer_id ?? fields.buyer_user_id;
  if (payerId && buyerId && buyerId !== payerId) return false;

  if (status === 'TRADE_CLOSED') recordFailure(charge);
  if (PAID_STATUSES.includes(status ?? '')) recordPayment(charge.id, fields.trade_no ?? charge.number);
  return true;
}

function recordPayment(id: number, tradeNo: string): void {
  atomically(() => {
    const charge = getCharge(id);
    if (charge.state !== 'pending' && charge.state !== 'failed') return;
    const invoice = getInvoice(charge.invoiceId);
    const isWanted = invoice.state === 'open';
    execute('UPDATE charges SET state = ? WHERE id = ?', isWanted ? 'paid' : 'unwanted', id);
    if (isWanted) settleInvoice(invoice, { via: 'alipay', reference: tradeNo, actorId: null });
  });
}
