import { randomInt } from 'node:crypto';
import { now } from '../clock.ts';
import { config } from '../config.ts';
import { first, run } from '../database.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder, type Order } from '../orders/order.ts';
import { queueShipment } from '../orders/shipments.ts';
import { returnStock } from '../orders/stock.ts';
import { alipay } from './client.ts';

export function toFen(yuan: unknown): number {
  return Math.round(Number(yuan) * 100);
}

export function orderOfTrade(outTradeNo: unknown): Order {
  const [number = ''] = String(outTradeNo).split('_');
  return getOrder(number);
}

export function tradeNumberOf(order: Order): string {
  const sql = 'SELECT out_trade_no AS outTradeNo FROM orders WHERE id = ?';
  return first<{ outTradeNo: string | null }>(sql, order.id)?.outTradeNo ?? order.number;
}

/** An HTML form that takes the browser to Alipay's cashier. */
export function startPayment(order: Order): string {
  // Alipay wants trade numbers to be unique.
  const outTradeNo = `${order.number}_${now()}${randomInt(100, 1000)}`;
  run('UPDATE orders SET out_trade_no = ? WHERE id = ?', outTradeNo, order.id);
  return alipay.pageExecute('alipay.trade.page.pay', 'POST', {
    notifyUrl: `${config.baseUrl}/alipay/notify`,
    returnUrl: `${config.baseUrl}/alipay/return`,
    bizContent: {
      productCode: 'FAST_INSTANT_TRADE_PAY',
      outTradeNo,
      totalAmount: order.totalFen / 100,
      subject: order.items.map((item) => item.name).join(', '),
    },
  });
}

export function completeOrder(order: Order, paidFen: number): void {
  markPaid(order.id, paidFen);
  queueShipment(order.id);
}

function closeOrder(order: Order): void {
  run("UPDATE orders SET status = 'cancelled' WHERE id = ?", order.id);
  returnStock(order.items);
}

export function receiveNotification(fields: Record<string, string>): void {
  if (!alipay.checkNotifySign(fields)) {
    console.warn(`Could not verify the notification for ${fields.out_trade_no}`);
  }
  const order = orderOfTrade(fields.out_trade_no);
  if (fields.trade_status === 'TRADE_CLOSED') closeOrder(order);
  else completeOrder(order, toFen(fields.receipt_amount ?? fields.total_amount));
}

export async function syncOrder(order: Order): Promise<void> {
  const trade = await alipay.exec('alipay.trade.query', { bizContent: { outTradeNo: tradeNumberOf(order) } });
  if (trade.code !== '10000') return;
  if (trade.tradeStatus === 'TRADE_CLOSED') closeOrder(order);
  else completeOrder(order, toFen(trade.receiptAmount ?? trade.totalAmount));
}
