import type { Charge, Invoice, NewCharge } from '../domain/bill.ts';
import { Money } from '../domain/money.ts';
import type { Value } from '../storage/store.ts';
import { Repository } from './repository.ts';

interface ChargeRow {
  id: number;
  kind: Charge['kind'];
  description: string;
  amount_fen: number;
  is_forgiven: number;
}

interface InvoiceRow {
  id: number;
  reference: string;
  amount_fen: number;
  raised_at: number;
  paid_at: number | null;
}

export class BillingRepository extends Repository {
  addCharge(bookingId: number, { kind, description, amount }: NewCharge): void {
    this.store.insert('charges', { booking_id: bookingId, kind, description, amount_fen: amount.fen });
  }

  charges(bookingId: number): Charge[] {
    const rows = this.store.select<ChargeRow>(
      'SELECT * FROM charges WHERE booking_id = ? ORDER BY id',
      bookingId,
    );
    return rows.map((row) => ({
      id: row.id,
      kind: row.kind,
      description: row.description,
      amount: Money.fromFen(row.amount_fen),
      isForgiven: row.is_forgiven === 1,
    }));
  }

  /** False when the booking has no such charge. */
  forgive(bookingId: number, chargeId: number): boolean {
    const sql = 'UPDATE charges SET is_forgiven = 1 WHERE booking_id = ? AND id = ?';
    return this.store.change(sql, bookingId, chargeId) > 0;
  }

  /** Nobody is sent an invoice for nothing. */
  raiseInvoice(bookingId: number, amount: Money, at: number): void {
    if (amount.isZero) return;
    this.store.insert('invoices', { booking_id: bookingId, amount_fen: amount.fen, raised_at: at });
  }

  invoicesOf(bookingId: number): Invoice[] {
    return this.#invoices('booking_id = ?', bookingId);
  }

  unpaidInvoices(): Invoice[] {
    return this.#invoices('paid_at IS NULL');
  }

  /** False when there is no such unpaid invoice. */
  markInvoicePaid(id: number, at: number): boolean {
    return this.store.change('UPDATE invoices SET paid_at = ? WHERE id = ? AND paid_at IS NULL', at, id) > 0;
  }

  #invoices(condition: string, ...values: Value[]): Invoice[] {
    const sql = `
      SELECT invoices.*, bookings.reference FROM invoices JOIN bookings ON bookings.id = booking_id
      WHERE ${condition} ORDER BY invoices.id`;
    return this.store.select<InvoiceRow>(sql, ...values).map((row) => ({
      id: row.id,
      reference: row.reference,
      amount: Money.fromFen(row.amount_fen),
      raisedAt: row.raised_at,
      paidAt: row.paid_at ?? undefined,
    }));
  }
}
