// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { atomically } from '../db/connection.ts';
import { Problem } from '../problem.ts';
import { dayBook } from '../repositories/day-book.ts';
import { receipts } from '../repositories/receipts.ts';
import type { Shift } from '../repositories/shifts.ts';
import { ACCOUNTS, type Method } from '../repositories/tender-kinds.ts';
import { type NewTender, tenders } from '../repositories/tenders.ts';
import { type Bill, billWithId, sumOf } from './bill.ts';

/** Follows a negative tender that has just been taken. */
export function bookRefund({ billId, method, amountFen }: NewTender): void {
  dayBook.post(billId, -amountFen, { debit: 'refunds', credit: ACCOUNTS[method] });
  if (billWithId(billId).state === 'refunded') receipts.cancel(billId);
}

/** Money goes back the way that it came. A refund that is under way counts as gone. */
export function requireRefundable(bill: Bill, method: Method, amountFen: number): void {
  if (bill.state !== 'settled') throw new Problem(409, `This bill is ${bill.state}.`);
  const counted = bill.tenders.filter(({ status }) => status === 'taken' || status === 'waiting');
  const leftFen = sumOf(
    counted.filter((tender) => tender.method === method).map((tender) => tender.amountFen),
  );
  if (amountFen > leftFen) throw new Problem(409, 'That is more than is left to refund this way.');
}

/** The cash comes out of the drawer of `shift`. */
export function refundCash(bill: Bill, amountFen: number, shift: Shift): void {
  requireRefundable(bill, 'cash', amountFen);
  const tender: NewTender = { billId: bill.id, shiftId: shift.id, method: 'cash', amountFen: -amountFen };
  atomically(() => {
    tenders.add(tender, 'taken');
    bookRefund(tender);
  });
}
