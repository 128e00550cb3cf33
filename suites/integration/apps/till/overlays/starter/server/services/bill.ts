import { Problem } from '../problem.ts';
import { type BillRow, bills } from '../repositories/bills.ts';
import { type Line, lines } from '../repositories/lines.ts';
import { type Receipt, receipts } from '../repositories/receipts.ts';
import type { Person } from '../repositories/staff.ts';
import { type Tender, tenders } from '../repositories/tenders.ts';

export type BillState = 'open' | 'parked' | 'void' | 'settled' | 'refunded';

interface Sums {
  totalFen: number;
  tenderedFen: number;
  refundedFen: number;
}

/** A bill as it stood when it was loaded. */
export interface Bill extends BillRow, Sums {
  state: BillState;
  balanceFen: number;
  lines: Line[];
  tenders: Tender[];
  receipts: Receipt[];
}

export function sumOf(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

function stateOf(row: BillRow, { totalFen, tenderedFen, refundedFen }: Sums): BillState {
  if (row.voidedAt !== null) return 'void';
  if (tenderedFen > 0 && tenderedFen >= totalFen) return refundedFen >= tenderedFen ? 'refunded' : 'settled';
  return row.parkedAt === null ? 'open' : 'parked';
}

function assemble(row: BillRow | undefined): Bill {
  if (!row) throw new Problem(404, 'There is no such bill.');
  const parts = {
    lines: lines.ofBill(row.id),
    tenders: tenders.ofBill(row.id),
    receipts: receipts.ofBill(row.id),
  };
  const liveLines = parts.lines.filter((line) => line.voidedAt === null);
  const taken = parts.tenders.filter(({ status }) => status === 'taken');
  const sums = {
    totalFen: sumOf(liveLines.map((line) => line.priceFen - line.savingFen)),
    tenderedFen: sumOf(taken.map(({ amountFen }) => Math.max(amountFen, 0))),
    refundedFen: sumOf(taken.map(({ amountFen }) => Math.max(-amountFen, 0))),
  };
  return {
    ...row,
    ...parts,
    ...sums,
    state: stateOf(row, sums),
    balanceFen: sums.totalFen - sums.tenderedFen,
  };
}

export function billWithId(id: number): Bill {
  return assemble(bills.withId(id));
}

export function billWithRef(ref: string): Bill {
  return assemble(bills.withRef(ref));
}

/** A cashier handles their own bills, and a manager anyone's. */
export function billFor(person: Person, ref: string): Bill {
  const bill = billWithRef(ref);
  if (person.role !== 'manager' && bill.badge !== person.badge) {
    throw new Problem(403, "That is another cashier's bill.");
  }
  return bill;
}
