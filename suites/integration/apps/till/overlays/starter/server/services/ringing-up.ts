import { randomBytes } from 'node:crypto';
import { Problem } from '../problem.ts';
import { bills } from '../repositories/bills.ts';
import { lines } from '../repositories/lines.ts';
import { products } from '../repositories/products.ts';
import type { Shift } from '../repositories/shifts.ts';
import { type Bill, billWithId } from './bill.ts';
import { requireOpen, requireUntendered } from './guards.ts';
import { countedLine, weighedLine } from './pricing.ts';

export interface Scan {
  barcode: string;
  quantity: number;
  grams?: number;
}

export function openBill(shift: Shift): Bill {
  return billWithId(bills.add(`B${randomBytes(5).toString('hex').toUpperCase()}`, shift.id));
}

export function ringUp(bill: Bill, { barcode, quantity, grams }: Scan): void {
  requireUntendered(bill);
  const product = products.withBarcode(barcode);
  if (!product) throw new Problem(404, `No product has the barcode ${barcode}.`);
  if (product.soldBy === 'weight') {
    lines.add(bill.id, weighedLine(product, grams));
    return;
  }
  // One line for each product, so that separate scans add up to a multi-buy.
  const earlier = bill.lines.find((line) => line.barcode === barcode && line.voidedAt === null);
  if (earlier) lines.reprice(earlier.id, countedLine(product, (earlier.quantity ?? 0) + quantity));
  else lines.add(bill.id, countedLine(product, quantity));
}

export function voidLine(bill: Bill, lineId: number): void {
  requireUntendered(bill);
  if (!bill.lines.some(({ id }) => id === lineId)) throw new Problem(404, 'There is no such line.');
  lines.markVoid(lineId);
}

export function park(bill: Bill): void {
  requireUntendered(bill);
  bills.park(bill.id);
}

export function recall(bill: Bill, shift: Shift): void {
  if (bill.state !== 'parked') throw new Problem(409, 'This bill is not parked.');
  bills.recall(bill.id, shift.id);
}

export function requireVoidable(bill: Bill): void {
  if (bill.state !== 'parked') requireOpen(bill);
}
