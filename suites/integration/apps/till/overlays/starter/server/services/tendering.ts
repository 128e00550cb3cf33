import { atomically } from '../db/connection.ts';
import { dayBook } from '../repositories/day-book.ts';
import { receipts } from '../repositories/receipts.ts';
import { ACCOUNTS } from '../repositories/tender-kinds.ts';
import { type NewTender, tenders } from '../repositories/tenders.ts';
import { type Bill, billWithId } from './bill.ts';
import { requireBalance } from './guards.ts';

/** Follows a tender that has just been taken. If it covers the bill, the sale is made. */
export function bookTender({ billId, method, amountFen }: NewTender): void {
  dayBook.post(billId, amountFen, { debit: ACCOUNTS[method], credit: 'customers' });
  const bill = billWithId(billId);
  if (bill.state !== 'settled') return;
  dayBook.post(billId, bill.totalFen, { debit: 'customers', credit: 'sales' });
  receipts.issue(billId);
}

/** Returns the change. Less than the balance is a part payment. */
export function takeCash(bill: Bill, givenFen: number): number {
  requireBalance(bill);
  const amountFen = Math.min(givenFen, bill.balanceFen);
  const tender: NewTender = { billId: bill.id, shiftId: bill.shiftId, method: 'cash', amountFen };
  atomically(() => {
    tenders.add(tender, 'taken');
    bookTender(tender);
  });
  return givenFen - amountFen;
}
