import { atomically } from '../db/connection.ts';
import { bills } from '../repositories/bills.ts';
import { dayBook } from '../repositories/day-book.ts';
import { tenders } from '../repositories/tenders.ts';
import { currentTime, minutes } from '../time.ts';
import { billWithId } from './bill.ts';

const FORGOTTEN_AFTER_MS = minutes(120);

/** Any part payment goes back to the customer from the drawer. */
export function voidBill(id: number): void {
  atomically(() => {
    for (const tender of billWithId(id).tenders) {
      if (!tenders.move(tender.id, 'taken', 'handed-back')) continue;
      dayBook.post(id, tender.amountFen, { debit: 'customers', credit: 'drawer' });
    }
    bills.markVoid(id);
  });
}

export function voidForgottenBills(): void {
  const cutOff = currentTime() - FORGOTTEN_AFTER_MS;
  for (const bill of bills.unfinished()) {
    if (bill.openedAt < cutOff) voidBill(bill.id);
  }
}
