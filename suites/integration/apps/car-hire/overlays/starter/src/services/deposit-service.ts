import { randomInt } from 'node:crypto';
import type { Booking } from '../domain/booking.ts';
import { Problem } from '../domain/problem.ts';
import { Service } from './context.ts';

export function newLockerCode(): string {
  return String(randomInt(100_000, 1_000_000));
}

/** A deposit up to the moment that the car leaves. */
export class DepositService extends Service {
  /** Cash or a card slip, put in the branch's safe. */
  takeAtCounter(booking: Booking): Booking {
    return this.secure(booking, 'counter');
  }

  /** For a deposit that was entered on the wrong booking. */
  undoAtCounter(booking: Booking): Booking {
    if (this.repositories.deposits.balance(booking.id).method !== 'counter') {
      throw new Problem('conflict', 'This booking has no deposit from the counter.');
    }
    return this.withdraw(booking, 'Entered by mistake');
  }

  secure(booking: Booking, method: string): Booking {
    const { deposits } = this.repositories;
    return this.store.atomically(() => {
      const secured = this.happened(booking, 'deposit_received', method);
      const at = this.clock.now();
      deposits.record(booking.id, {
        movement: 'held',
        method,
        amount: secured.deposit,
        reason: 'Deposit',
        at,
      });
      deposits.issuePass(booking.id, newLockerCode());
      return secured;
    });
  }

  withdraw(booking: Booking, reason: string): Booking {
    const { deposits } = this.repositories;
    return this.store.atomically(() => {
      const reserved = this.happened(booking, 'deposit_withdrawn', reason);
      const { method = 'counter', remaining } = deposits.balance(booking.id);
      deposits.record(booking.id, {
        movement: 'returned',
        method,
        amount: remaining,
        reason,
        at: this.clock.now(),
      });
      deposits.endPass(booking.id, 'void');
      return reserved;
    });
  }
}
