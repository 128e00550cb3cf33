// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { billFor } from '../domain/bill.ts';
import { type Booking, statusAfter } from '../domain/booking.ts';
import type { Deduction } from '../domain/deposit.ts';
import type { Operation } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { Problem } from '../domain/problem.ts';
import { Service } from './context.ts';

/** What is kept of a deposit, and what goes back. For a hold it only decides: `HoldService` moves the money. */
export class SettlementService extends Service {
  /** Whether the bill can still change, and deductions can still be made. */
  isOpen(booking: Booking): boolean {
    if (this.repositories.holds.latest(booking.id, 'frozen')?.owed) return false;
    return booking.status === 'on_hire' || booking.status === 'returned';
  }

  /** The amount of the deduction with this id, if it is done or under way. */
  deducted(booking: Booking, requestId: string): Money | undefined {
    const done = this.repositories.deposits
      .entries(booking.id)
      .find((entry) => entry.requestId === requestId);
    return (done ?? this.#underWay(booking).find(({ deductionId }) => deductionId === requestId))?.amount;
  }

  /** A repeat of a request changes nothing. Deductions are apart from the bill. */
  deduct(booking: Booking, { amount, requestId, reason }: Deduction): void {
    const { deposits, holds, operations } = this.repositories;
    const earlier = this.deducted(booking, requestId);
    if (earlier?.equals(amount)) return;
    if (earlier) throw new Problem('conflict', 'This request id was used for another amount.');
    if (!this.isOpen(booking))
      throw new Problem('conflict', 'Nothing can be deducted from this deposit now.');
    const { method = 'counter', remaining } = deposits.balance(booking.id);
    const free = remaining.minus(Money.sum(this.#underWay(booking).map((operation) => operation.amount)));
    if (amount.exceeds(free)) throw new Problem('conflict', `Only ${free} of the deposit is left.`);
    const hold = holds.latest(booking.id, 'frozen');
    if (hold) operations.add(hold, { kind: 'capture', amount, reason, deductionId: requestId });
    else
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
    const { billing, deposits, holds } = this.repositories;
    const hold = holds.latest(booking.id, 'frozen');
    if (hold) {
      holds.saveOwed(hold.id, owed, reason);
      return;
    }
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

  #underWay(booking: Booking): Operation[] {
    const hold = this.repositories.holds.latest(booking.id, 'frozen');
    return hold ? this.repositories.operations.of(hold, 'pending') : [];
  }
}
