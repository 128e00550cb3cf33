// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now } from '../clock.ts';
import { config } from '../config.ts';
import { transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { findOrder, type Order } from '../orders/order.ts';
import { queueShipment } from '../orders/shipments.ts';
import { requireAlipay } from './client.ts';
import { parseYuan, toBeijingTime, toSubject, toYuan } from './formats.ts';

type Notification = Record<string, string | undefined>;

const PAID_STATUSES = ['TRADE_SUCCESS', 'TRADE_FINISHED'];

// A second click reaches the same trade. An order with a new total needs a new one, because Alipay
// will not change a trade's amount.
function tradeNumber(order: Order): string {
  return `${order.number}_${order.totalFen}`;
}

function findOrderOfTrade(outTradeNo = ''): Order | undefined {
  const [number = ''] = outTradeNo.split('_');
  const order = findOrder(number);
  return order && tradeNumber(order) === outTradeNo ? order : undefined;
}

/** An HTML form that takes the browser to Alipay's cashier. */
export function startPayment(order: Order): string {
  if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');
  if (order.expiresAt <= now()) throw new HttpError(409, 'This order has expired.');
  return requireAlipay().sdk.pageExecute('alipay.trade.page.pay', 'POST', {
    notifyUrl: `${config.baseUrl}/alipay/notify`,
    returnUrl: `${config.baseUrl}/orders/${order.number}/alipay/return`,
    bizContent: {
      product_code: 'FAST_INSTANT_TRADE_PAY',
      out_trade_no: tradeNumber(order),
      total_amount: toYuan(order.totalFen),
      subject: toSubject(order.items.map((item) => item.name)),
      time_expire: toBeijingTime(order.expiresAt),
    },
  });
}

/** True when the notification is genuine and has been dealt with. */
export function receiveNotification(fields: Notification): boolean {
  const { appId, sellerId } = requireAlipay();
  if (!isSignedByAlipay(fields)) return false;
  if (fields.app_id !== appId) return false;
  if (fields.seller_id !== sellerId) return false;
  return transaction(() => settle(fields));
}

function isSignedByAlipay(fields: Notification): boolean {
  try {
    // The older checkNotifySign decodes every value a second time, which breaks on a `%`.
    return requireAlipay().sdk.checkNotifySignV2(fields);
  } catch {
    // The SDK throws on a sign_type that it does not know.
    return false;
  }
}

function settle(fields: Notification): boolean {
  const order = findOrderOfTrade(fields.out_trade_no);
  if (!order) {
    console.error(`Alipay trade ${fields.trade_no} matches no order as it stands. Check it by hand.`);
    return false;
  }
  // total_amount, because receipt_amount leaves out what Alipay's own coupons paid.
  const paidFen = parseYuan(fields.total_amount);
  if (paidFen !== order.totalFen) return false;
  if (!PAID_STATUSES.includes(fields.trade_status ?? '')) return true;

  if (order.status === 'cancelled' || order.bankReference !== null) {
    console.error(`Alipay trade ${fields.trade_no} paid ${order.number}, which was not open. Refund it.`);
  }
  if (order.status !== 'awaiting_payment') return true;
  markPaid(order.id, paidFen);
  queueShipment(order.id);
  return true;
}
