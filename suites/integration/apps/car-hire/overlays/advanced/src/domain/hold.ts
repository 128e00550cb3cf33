// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Booking } from './booking.ts';
import type { Money } from './money.ts';

/** `frozen`: it is the booking's deposit. `surplus`: it was frozen when the booking had no use for it. */
export type HoldState = 'waiting' | 'frozen' | 'surplus' | 'ended';

/** One request to freeze a deposit in a customer's Alipay account. */
export interface Hold {
  id: number;
  bookingId: number;
  orderNo: string;
  requestNo: string;
  amount: Money;
  state: HoldState;
  link: string | undefined;
  authNo: string | undefined;
  /** Set once the booking is being closed out. */
  owed: { amount: Money; reason: string } | undefined;
  /** Alipay has said that nothing is left, while an operation was still pending. */
  isEmpty: boolean;
}

export interface NewOperation {
  kind: 'capture' | 'release';
  amount: Money;
  reason: string;
  /** The desk's request id, when it is a deduction. */
  deductionId?: string;
}

export interface Operation extends NewOperation {
  id: number;
  requestNo: string;
  state: 'pending' | 'done' | 'refused';
}

/** The car, and with it the deposit, can change while a code is on the customer's screen. */
export function isWanted(hold: Hold, booking: Booking): boolean {
  return booking.status === 'reserved' && booking.deposit.equals(hold.amount);
}
