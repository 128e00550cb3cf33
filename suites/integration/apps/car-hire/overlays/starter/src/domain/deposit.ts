import { Money } from './money.ts';

/** `held`: the firm got it. `kept`: it became the firm's. `returned`: the customer has it back. */
export type Movement = 'held' | 'kept' | 'returned';

export interface LedgerEntry {
  movement: Movement;
  /** How the deposit was left, such as `counter`. */
  method: string;
  amount: Money;
  reason: string;
  /** The desk's id for the deduction behind this entry. */
  requestId?: string;
  at: number;
}

export interface DepositBalance extends Record<Movement, Money> {
  /** That of the latest deposit. */
  method: string | undefined;
  remaining: Money;
}

/** Money taken from a deposit before it is settled, such as a toll or a fine. */
export interface Deduction {
  amount: Money;
  requestId: string;
  reason: string;
}

export interface KeyPass {
  code: string;
  state: 'issued' | 'used' | 'void';
}

export function balanceOf(entries: readonly LedgerEntry[]): DepositBalance {
  const total = (movement: Movement): Money =>
    Money.sum(entries.filter((entry) => entry.movement === movement).map(({ amount }) => amount));
  const [held, kept, returned] = [total('held'), total('kept'), total('returned')];
  const spent = kept.plus(returned).atMost(held);
  const method = entries.findLast(({ movement }) => movement === 'held')?.method;
  return { method, held, kept, returned, remaining: held.minus(spent) };
}
