import { atomically } from '../db/connection.ts';
import { Problem } from '../problem.ts';
import { dayBook } from '../repositories/day-book.ts';
import { receipts } from '../repositories/receipts.ts';
import type { Shift } from '../repositories/shifts.ts';
import { type NewTender, tenders } from '../repositories/tenders.ts';
import { type Bill, billWithId } from './bill.ts';

/** Follows a negative tender that has just been taken. */
export function bookRefund({ billId, amountFen }: NewTender): void {
  dayBook.post(billId, -amountFen, { debit: 'refunds', credit: 'drawer' });
  if (billWithId(billId).state === 'refunded') receipts.cancel(billId);
}

export function requireRefundable(bill: Bill, amountFen: number): void {
  if (bill.state !== 'settled') throw new Problem(409, `This bill is ${bill.state}.`);
  if (amountFen > bill.tenderedFen - bill.refundedFen)
    throw new Problem(409, 'That is more than is left to refund.');
}

/** The cash comes out of the drawer of `shift`. */
export function refundCash(bill: Bill, amountFen: number, shift: Shift): void {
  requireRefundable(bill, amountFen);
  const tender: NewTender = { billId: bill.id, shiftId: shift.id, method: 'cash', amountFen: -amountFen };
  atomically(() => {
    tenders.add(tender, 'taken');
    bookRefund(tender);
  });
}
