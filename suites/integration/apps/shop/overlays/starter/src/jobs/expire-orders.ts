import { now } from '../clock.ts';
import { all } from '../database.ts';
import { cancelOrder } from '../orders/lifecycle.ts';

export function expireOrders(): void {
  const sql = "SELECT number FROM orders WHERE status = 'awaiting_payment' AND expires_at <= ?";
  for (const { number } of all<{ number: string }>(sql, now())) {
    cancelOrder(number);
  }
}
