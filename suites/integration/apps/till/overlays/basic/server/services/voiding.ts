// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { atomically } from '../db/connection.ts';
import { bills } from '../repositories/bills.ts';
import { dayBook } from '../repositories/day-book.ts';
import { isUnresolved } from '../repositories/tender-kinds.ts';
import { tenders } from '../repositories/tenders.ts';
import { currentTime, minutes } from '../time.ts';
import { billWithId } from './bill.ts';
import { requireNoChargeUnderWay } from './guards.ts';

const FORGOTTEN_AFTER_MS = minutes(120);

/** Any part payment goes back to the customer from the drawer. */
export function voidBill(id: number): void {
  atomically(() => {
    const bill = billWithId(id);
    requireNoChargeUnderWay(bill);
    for (const tender of bill.tenders) {
      if (!tenders.move(tender.id, 'taken', 'handed-back')) continue;
      dayBook.post(id, tender.amountFen, { debit: 'customers', credit: 'drawer' });
    }
    bills.markVoid(id);
  });
}

export function voidForgottenBills(): void {
  const cutOff = currentTime() - FORGOTTEN_AFTER_MS;
  for (const bill of bills.unfinished()) {
    if (bill.openedAt < cutOff && !tenders.ofBill(bill.id).some(isUnresolved)) voidBill(bill.id);
  }
}
