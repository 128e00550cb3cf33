import type { Day } from '../../platform/days.ts';
import { select, selectOne } from '../../platform/db.ts';
import { found } from '../../platform/problem.ts';
import type { PlanId } from '../subscriptions/plans.ts';

export interface Invoice {
  id: number;
  number: string;
  teamId: number;
  plan: PlanId;
  seats: number;
  priceFen: number;
  creditFen: number;
  /** The price less the credit. */
  dueFen: number;
  state: 'open' | 'paid' | 'void';
  issuedOn: Day;
  paidVia: string | null;
}

const INVOICES = `
  SELECT id, number, team_id AS teamId, plan, seats, price_fen AS priceFen, credit_fen AS creditFen,
    due_fen AS dueFen, state, issued_on AS issuedOn, paid_via AS paidVia
  FROM invoices`;

export function getInvoice(id: number): Invoice {
  return found(selectOne<Invoice>(`${INVOICES} WHERE id = ?`, id), 'invoice');
}

export function invoiceByNumber(number: string): Invoice {
  return found(selectOne<Invoice>(`${INVOICES} WHERE number = ?`, number), 'invoice');
}

/** Newest first. */
export function invoicesOf(teamId: number): Invoice[] {
  return select<Invoice>(`${INVOICES} WHERE team_id = ? ORDER BY id DESC`, teamId);
}

/** A team has at most one. */
export function openInvoiceOf(teamId: number): Invoice | undefined {
  return selectOne<Invoice>(`${INVOICES} WHERE team_id = ? AND state = 'open'`, teamId);
}

export function openInvoices(): Invoice[] {
  return select<Invoice>(`${INVOICES} WHERE state = 'open' ORDER BY id`);
}
