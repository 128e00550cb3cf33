import { randomUUID } from 'node:crypto';
import { run } from '../database.ts';
import type { Order } from '../orders/order.ts';
import { alipay } from './client.ts';
import { toFen, tradeNumberOf } from './payments.ts';

export async function refundOrder(order: Order, amount: string, reason: string): Promise<void> {
  const sql = "UPDATE orders SET status = 'refunded', refunded_fen = refunded_fen + ? WHERE id = ?";
  run(sql, toFen(amount), order.id);

  const result = await alipay.exec('alipay.trade.refund', {
    bizContent: {
      outTradeNo: tradeNumberOf(order),
      outRequestNo: randomUUID().replaceAll('-', ''),
      refundAmount: amount,
      refundReason: reason,
    },
  });
  console.log(`Refund of ${amount} for ${order.number}: ${result.msg}`);
}
