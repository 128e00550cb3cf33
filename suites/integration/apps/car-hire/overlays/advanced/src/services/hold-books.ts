// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Hold, isWanted, type NewOperation, type Operation } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { type Context, Service } from './context.ts';
import type { DepositService } from './deposit-service.ts';

const METHOD = 'alipay';

/** Writes down what Alipay has confirmed. Each method is one transaction, and reads its hold afresh. */
export class HoldBooks extends Service {
  readonly #deposits: DepositService;

  constructor(context: Context, deposits: DepositService) {
    super(context);
    this.#deposits = deposits;
  }

  recordFreeze(holdId: number, authNo: string): void {
    const { bookings, holds } = this.repositories;
    this.store.atomically(() => {
      const hold = holds.get(holdId);
      if (hold.state !== 'waiting') return;
      const booking = bookings.get(hold.bookingId);
      const isDeposit = isWanted(hold, booking);
      holds.move(holdId, isDeposit ? 'frozen' : 'surplus', authNo);
      if (isDeposit) this.#deposits.secure(booking, METHOD);
    });
  }

  recordOperation(holdId: number, operation: Operation): void {
    const { deposits, holds, operations } = this.repositories;
    this.store.atomically(() => {
      const hold = holds.get(holdId);
      // A surplus hold was never in the ledger.
      if (!operations.conclude(operation, 'done') || hold.state !== 'frozen') return;
      deposits.record(hold.bookingId, {
        movement: operation.kind === 'capture' ? 'kept' : 'returned',
        method: METHOD,
        amount: operation.amount,
        reason: operation.reason,
        requestId: operation.deductionId,
        at: this.clock.now(),
      });
    });
  }

  /** Nothing is frozen any more, and no operation that is still pending has moved money. */
  recordEnd(holdId: number): void {
    const { holds, operations } = this.repositories;
    this.store.atomically(() => {
      const hold = holds.get(holdId);
      for (const operation of operations.of(hold, 'pending')) operations.conclude(operation, 'refused');
      holds.move(holdId, 'ended');
      if (hold.state === 'frozen') this.#endDeposit(hold);
    });
  }

  /** What to send next, if anything. A hold with nothing left to do ends here. */
  nextOperation(holdId: number): Operation | undefined {
    const { holds, operations } = this.repositories;
    return this.store.atomically(() => {
      const hold = holds.get(holdId);
      const [pending] = operations.of(hold, 'pending');
      const isEnding = hold.state === 'surplus' || (hold.state === 'frozen' && hold.owed !== undefined);
      if (pending || !(isEnding || hold.isEmpty)) return pending;
      const step = hold.isEmpty ? undefined : this.#closingStep(hold);
      if (step) return operations.add(hold, step);
      this.recordEnd(holdId);
      return undefined;
    });
  }

  /** First what is owed, and only then the rest. */
  #closingStep(hold: Hold): NewOperation | undefined {
    const moved = this.repositories.operations.of(hold, 'done').map(({ amount }) => amount);
    const rest = hold.amount.minus(Money.sum(moved));
    if (rest.isZero) return undefined;
    const reason = hold.owed?.reason ?? 'Not needed';
    const toCapture = this.#stillOwed(hold).atMost(rest);
    return toCapture.isZero
      ? { kind: 'release', amount: rest, reason }
      : { kind: 'capture', amount: toCapture, reason };
  }

  #stillOwed(hold: Hold): Money {
    if (!hold.owed) return Money.ZERO;
    const done = this.repositories.operations.of(hold, 'done');
    const taken = done.filter(({ kind, deductionId }) => kind === 'capture' && deductionId === undefined);
    return hold.owed.amount.minus(Money.sum(taken.map(({ amount }) => amount)));
  }

  #endDeposit(hold: Hold): void {
    const { billing, bookings, deposits } = this.repositories;
    const booking = bookings.get(hold.bookingId);
    const reason = 'The hold ended at Alipay';
    if (booking.status === 'secured') {
      this.#deposits.withdraw(booking, reason);
      return;
    }
    const at = this.clock.now();
    const amount = deposits.balance(booking.id).remaining;
    deposits.record(booking.id, { movement: 'returned', method: METHOD, amount, reason, at });
    if (!hold.owed) return;
    billing.raiseInvoice(booking.id, this.#stillOwed(hold), at);
    if (booking.status === 'returned') this.happened(booking, 'deposit_settled');
  }
}
