// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { cashierUrl, MAX_TRADE_FEN } from '../alipay/cashier.ts';
import { alipaySettings } from '../alipay/settings.ts';
import { transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { getOrder, isOpen, type Order } from '../orders/order.ts';
import { createPayment, findPaymentOf, offeredAmounts, recordOffer } from './payment.ts';
import { reconcileOpenPayment } from './reconcile.ts';

export function canPayWithAlipay(order: Order): boolean {
  return alipaySettings !== undefined && isOpen(order) && order.totalFen <= MAX_TRADE_FEN;
}

/**
 * Returns the address of the cashier.
 *
 * Alipay lets one number be paid once, so an order keeps its number until that trade is known to be over.
 * This holds even if the total has changed, because an earlier link that is still unopened cannot be closed.
 */
export async function startPayment(orderNumber: string): Promise<string> {
  const settings = alipaySettings;
  if (!settings) throw new HttpError(409, 'Alipay is not available in this shop.');
  const isTradeKnown = await reconcileOpenPayment(getPayableOrder(orderNumber).id);

  return transaction(() => {
    // Again, because the order may have been paid, changed or cancelled during the wait.
    const order = getPayableOrder(orderNumber);
    const payment = findPaymentOf(order.id, 'open') ?? createPayment(order);

    // The cashier would turn the link away if the trade is still open at an earlier total.
    const hasOtherAmount = offeredAmounts(payment.id).some((amountFen) => amountFen !== order.totalFen);
    if (hasOtherAmount && !isTradeKnown) {
      throw new HttpError(409, 'We could not reach Alipay. Please try again in a moment.');
    }

    recordOffer(payment.id, order.totalFen);
    return cashierUrl(settings, {
      outTradeNo: payment.outTradeNo,
      amountFen: order.totalFen,
      // Not the product names: a subject has a length limit, and must not change between tries.
      subject: `Cloud Ridge Tea order ${order.number}`,
      expiresAt: payment.expiresAt,
    });
  });
}

function getPayableOrder(orderNumber: string): Order {
  const order = getOrder(orderNumber);
  if (!canPayWithAlipay(order)) throw new HttpError(409, 'This order cannot be paid with Alipay.');
  return order;
}
