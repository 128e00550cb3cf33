import { select } from '../store/sql.ts';

export function listPlans(): object {
  const columns = 'id, name, days, price_yuan AS priceYuan, joining_yuan AS joiningYuan';
  return { plans: select(`SELECT ${columns} FROM plans ORDER BY days`) };
}
