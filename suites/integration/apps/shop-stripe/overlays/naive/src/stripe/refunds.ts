import { run } from '../database.ts';
import type { Order } from '../orders/order.ts';
import { stripe } from './client.ts';
import { sessionOf } from './payments.ts';

export async function refundOrder(order: Order, amount: string, reason: string): Promise<void> {
  const amountFen = Math.round(Number(amount) * 100);
  const sql = "UPDATE orders SET status = 'refunded', refunded_fen = refunded_fen + ? WHERE id = ?";
  run(sql, amountFen, order.id);

  const session = await sessionOf(order);
  const refund = await stripe().refunds.create({
    payment_intent: String(session?.payment_intent),
    amount: amountFen,
    metadata: { reason },
  });
  console.log(`Refund of ${amount} for ${order.number}: ${refund.status}`);
}
