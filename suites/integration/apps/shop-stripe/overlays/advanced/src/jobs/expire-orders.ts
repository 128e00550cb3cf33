// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now } from '../clock.ts';
import { all } from '../database.ts';
import { closeOrder } from '../payments/close.ts';
import { forEachIndependently } from './for-each.ts';

export async function expireOrders(): Promise<void> {
  const sql = "SELECT number FROM orders WHERE status = 'awaiting_payment' AND expires_at <= ?";
  const expired = all<{ number: string }>(sql, now());
  await forEachIndependently(expired, (order) => closeOrder(order.number));
}
