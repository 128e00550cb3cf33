import { Problem } from '../problem.ts';
import type { Bill } from './bill.ts';

export function requireOpen(bill: Bill): void {
  if (bill.state !== 'open') throw new Problem(409, `This bill is ${bill.state}.`);
}

export function requireBalance(bill: Bill): void {
  requireOpen(bill);
  if (bill.balanceFen <= 0) throw new Problem(409, 'There is nothing to pay.');
}

export function requireUntendered(bill: Bill): void {
  requireOpen(bill);
  if (bill.tenderedFen > 0)
    throw new Problem(409, 'The customer has begun to pay. Void the bill to change it.');
}
