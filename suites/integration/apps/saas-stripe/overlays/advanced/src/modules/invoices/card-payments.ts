// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now, today } from '../../platform/clock.ts';
import { insert, selectOne } from '../../platform/db.ts';
import { audit } from '../audit/log.ts';
import type { Subscription } from '../subscriptions/plans.ts';
import { nextNumber } from './issuing.ts';

export function isBooked(reference: string): boolean {
  const sql = "SELECT id FROM invoices WHERE paid_via = 'stripe' AND paid_reference = ?";
  return selectOne(sql, reference) !== undefined;
}

/** Issues an invoice that is already paid, and returns its id. */
export function recordCardPayment(
  teamId: number,
  terms: Subscription,
  paidFen: number,
  reference: string,
): number {
  const number = nextNumber();
  audit(teamId, null, 'invoice.paid', `${number} by stripe`);
  return insert('invoices', {
    number,
    team_id: teamId,
    plan: terms.plan,
    seats: terms.seats,
    price_fen: paidFen,
    credit_fen: 0,
    due_fen: paidFen,
    state: 'paid',
    issued_on: today(),
    paid_via: 'stripe',
    paid_reference: reference,
    paid_at: now(),
  });
}
