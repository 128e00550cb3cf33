// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Problem } from '../problem.ts';
import { isUnresolved } from '../repositories/tender-kinds.ts';
import type { Bill } from './bill.ts';

/** While the customer may yet pay the balance through Alipay, nothing else may happen to the bill. */
export function requireNoChargeUnderWay(bill: Bill): void {
  if (bill.tenders.some(isUnresolved)) throw new Problem(409, `Bill ${bill.ref} is waiting for Alipay.`);
}

export function requireOpen(bill: Bill): void {
  if (bill.state !== 'open') throw new Problem(409, `This bill is ${bill.state}.`);
  requireNoChargeUnderWay(bill);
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
