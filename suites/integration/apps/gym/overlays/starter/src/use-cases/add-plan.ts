import { z } from 'zod';
import type { Call } from '../call.ts';
import { insert } from '../store/sql.ts';

const yuan = z
  .number()
  .min(0)
  .max(100_000)
  .refine((amount) => Number(amount.toFixed(2)) === amount, 'has too many decimals');

const schema = z.object({
  name: z.string().trim().min(1).max(100),
  days: z.int().min(1).max(366),
  priceYuan: yuan.positive(),
  joiningYuan: yuan.default(0),
});

export function addPlan({ params }: Call): object {
  const { name, days, priceYuan, joiningYuan } = schema.parse(params);
  return { id: insert('plans', { name, days, price_yuan: priceYuan, joining_yuan: joiningYuan }) };
}
