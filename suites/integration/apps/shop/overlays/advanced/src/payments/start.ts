// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { requireAlipay } from '../alipay/client.ts';
import { toBeijingTime, toSubject, toYuan } from '../alipay/formats.ts';
import { now } from '../clock.ts';
import { config } from '../config.ts';
import { transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { getOrder, type Order } from '../orders/order.ts';
import { type Attempt, createAttempt, findAttempt } from './attempts.ts';
import { syncOrder } from './sync.ts';

/** An HTML form that takes the browser to Alipay's cashier. */
export async function startPayment(orderNumber: string): Promise<string> {
  // An earlier try may have been paid or closed since. If Alipay cannot say, it stays open and is used again.
  await syncOrder(orderNumber);

  // Nothing is awaited from here on, so two clicks cannot both create an attempt.
  return transaction(() => {
    const order = getOrder(orderNumber);
    if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');
    if (order.expiresAt <= now()) throw new HttpError(409, 'This order has expired.');
    const attempt = findAttempt(order.number, 'open') ?? createAttempt(order);
    return cashierForm(order, attempt);
  });
}

function cashierForm(order: Order, attempt: Attempt): string {
  return requireAlipay().sdk.pageExecute('alipay.trade.page.pay', 'POST', {
    notifyUrl: `${config.baseUrl}/alipay/notify`,
    returnUrl: `${config.baseUrl}/orders/${order.number}/alipay/return`,
    bizContent: {
      product_code: 'FAST_INSTANT_TRADE_PAY',
      out_trade_no: attempt.outTradeNo,
      total_amount: toYuan(attempt.amountFen),
      subject: toSubject(order.items.map((item) => item.name)),
      // An absolute time, so that a form kept in a browser tab dies with the order.
      time_expire: toBeijingTime(attempt.expiresAt),
    },
  });
}
