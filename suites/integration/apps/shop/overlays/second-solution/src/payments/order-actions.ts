// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What people do to an order, kept in step with its trade. None of it depends on Alipay answering:
// the jobs later close a trade that was left open, and return money that came too late.
import { tryAlipay } from '../alipay/unknown-result.ts';
import type { Selection } from '../cart.ts';
import { changeItems } from '../orders/checkout.ts';
import { cancelOrder, recordBankTransfer } from '../orders/lifecycle.ts';
import { getOrder, type Order } from '../orders/order.ts';
import { isUnsettled, listRefundsOf } from '../refunds/refund.ts';
import { settleRefund } from '../refunds/settle.ts';
import { findPaymentOf } from './payment.ts';
import { closePayment, reconcileOpenPayment, reconcilePayment } from './reconcile.ts';

export async function cancelOrderAndTrade(order: Order): Promise<Order> {
  // Closing comes first, so that a customer who has just paid keeps the order.
  await closeOpenPayment(order.id);
  return cancelOrder(order.number);
}

export async function changeOrderAndTrade(order: Order, items: readonly Selection[]): Promise<Order> {
  // A payment that we have not heard about yet bought the order as it stands.
  const hasAlipayAnswered = await reconcileOpenPayment(order.id);
  const changedOrder = changeItems(order.number, items);
  if (hasAlipayAnswered && changedOrder.totalFen !== order.totalFen) {
    await tidyUp(() => reconcileOpenPayment(order.id));
  }
  return getOrder(order.number);
}

export async function acceptBankTransfer(orderNumber: string, reference: string): Promise<Order> {
  // The transfer comes first: if the customer paid both ways, only Alipay's money can go back by itself.
  const order = recordBankTransfer(orderNumber, reference);
  await tidyUp(() => closeOpenPayment(order.id));
  return getOrder(orderNumber);
}

/** Brings the order's trade and refunds up to date, as far as Alipay answers. */
export async function syncOrder(orderId: number): Promise<void> {
  // A paid trade is asked about too, because it may have been refunded outside the shop.
  const payments = [findPaymentOf(orderId, 'open'), findPaymentOf(orderId, 'accepted')];
  for (const payment of payments) {
    if (payment) await tryAlipay(() => reconcilePayment(payment));
  }
  const refunds = listRefundsOf(orderId).filter(isUnsettled);
  await Promise.all(refunds.map((refund) => settleRefund(refund.id)));
}

async function closeOpenPayment(orderId: number): Promise<void> {
  const payment = findPaymentOf(orderId, 'open');
  if (payment) await tryAlipay(() => closePayment(payment));
}

// What was asked for is stored by now, so a failure here must not make the request look failed.
async function tidyUp(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    console.error('A trade was left for the jobs to close:', error);
  }
}
