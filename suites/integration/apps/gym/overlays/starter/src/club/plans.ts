import { z } from 'zod';
import { Refusal } from '../call.ts';
import { selectOne } from '../store/sql.ts';

export interface Plan {
  id: number;
  name: string;
  days: number;
  price_yuan: number;
  joining_yuan: number;
}

/** How many of a plan's periods can be bought at once. */
export const termsSchema = z.int().min(1).max(24);

export function getPlan(id: number): Plan {
  const plan = selectOne<Plan>('SELECT * FROM plans WHERE id = ?', id);
  if (!plan) throw new Refusal(404, 'There is no such plan.');
  return plan;
}

export function quote(plan: Plan, terms: number, joiningYuan: number): { days: number; feeYuan: number } {
  return { days: plan.days * terms, feeYuan: plan.price_yuan * terms + joiningYuan };
}
