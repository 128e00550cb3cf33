import { billFor } from '../domain/bill.ts';
import { type Booking, statusAfter } from '../domain/booking.ts';
import type { Deduction } from '../domain/deposit.ts';
import type { Money } from '../domain/money.ts';
import { Problem } from '../domain/problem.ts';
import { Service } from './context.ts';

/** What is kept of a deposit, and what goes back. */
export class SettlementService extends Service {
  /** Whether the bill can still change, and deductions can still be made. */
  isOpen(booking: Booking): boolean {
    return booking.status === 'on_hire' || booking.status === 'returned';
  }

  /** A repeat of a request changes nothing. Deductions are apart from the bill. */
  deduct(booking: Booking, { amount, requestId, reason }: Deduction): void {
    const { deposits } = this.repositories;
    const earlier = deposits.entries(booking.id).find((entry) => entry.requestId === requestId);
    if (earlier?.amount.equals(amount)) return;
    if (earlier) throw new Problem('conflict', 'This request id was used for another amount.');
    if (!this.isOpen(booking))
      throw new Problem('conflict', 'Nothing can be deducted from this deposit now.');
    const { method = 'counter', remaining } = deposits.balance(booking.id);
    if (amount.exceeds(remaining)) throw new Problem('conflict', `Only ${remaining} of the deposit is left.`);
    deposits.record(booking.id, {
      movement: 'kept',
      method,
      amount,
      reason,
      requestId,
      at: this.clock.now(),
    });
  }

  settle(booking: Booking): void {
    statusAfter(booking.status, 'deposit_settled');
    const { total } = billFor(this.repositories.billing.charges(booking.id), booking.extras);
    this.closeOut(booking, total, 'Charges at return');
  }

  /** Keeps what is owed, gives the rest back, and invoices whatever the deposit does not cover. */
  closeOut(booking: Booking, owed: Money, reason: string): void {
    const { billing, deposits } = this.repositories;
    this.store.atomically(() => {
      const { method = 'counter', remaining } = deposits.balance(booking.id);
      const kept = owed.atMost(remaining);
      const at = this.clock.now();
      deposits.record(booking.id, { movement: 'kept', method, amount: kept, reason, at });
      deposits.record(booking.id, {
        movement: 'returned',
        method,
        amount: remaining.minus(kept),
        reason,
        at,
      });
      billing.raiseInvoice(booking.id, owed.minus(kept), at);
      if (booking.status === 'returned') this.happened(booking, 'deposit_settled');
    });
  }
}
