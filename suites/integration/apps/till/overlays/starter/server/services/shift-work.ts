import { atomically } from '../db/connection.ts';
import { Problem } from '../problem.ts';
import { bills } from '../repositories/bills.ts';
import { type Shift, shifts } from '../repositories/shifts.ts';
import type { Person } from '../repositories/staff.ts';
import { voidBill } from './voiding.ts';

export interface CashUp {
  expectedCashFen: number;
  /** Negative when the drawer is short. */
  overFen: number;
}

export function shiftOf(person: Person): Shift {
  const shift = shifts.openFor(person.badge);
  if (!shift) throw new Problem(409, 'Start a shift first.');
  return shift;
}

export function startShift(person: Person, floatFen: number): void {
  if (shifts.openFor(person.badge)) throw new Problem(409, 'You are already on a shift.');
  shifts.open(person.badge, floatFen);
}

export function expectedCash(shift: Shift): number {
  return shift.floatFen + shifts.drawerMovementFen(shift.id);
}

/** Parked bills stay for the next shift. Open ones are voided. */
export function cashUp(shift: Shift, countedFen: number): CashUp {
  return atomically(() => {
    for (const bill of bills.unfinished()) {
      if (bill.shiftId === shift.id && bill.parkedAt === null) voidBill(bill.id);
    }
    shifts.close(shift.id, countedFen);
    const expectedCashFen = expectedCash(shift);
    return { expectedCashFen, overFen: countedFen - expectedCashFen };
  });
}
