// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now } from '../clock.ts';
import { run, transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { getOrder, type Order } from './order.ts';
import { queueShipment, takeOffQueue } from './shipments.ts';
import { returnStock } from './stock.ts';

export function cancelOrder(number: string): Order {
  return transaction(() => {
    const order = getOrder(number);
    if (order.status !== 'awaiting_payment')
      throw new HttpError(409, 'This order can no longer be cancelled.');
    run("UPDATE orders SET status = 'cancelled' WHERE id = ?", order.id);
    returnStock(order.items);
    run('UPDATE coupons SET uses = uses - 1 WHERE code = ?', order.couponCode);
    return getOrder(number);
  });
}

/** Call this in the transaction that found the order awaiting payment. */
export function fulfilOrder(orderId: number, paidFen: number): void {
  run("UPDATE orders SET status = 'paid', paid_fen = ?, paid_at = ? WHERE id = ?", paidFen, now(), orderId);
  queueShipment(orderId);
}

/** Call this in the transaction that records the refund. */
export function recordRefundedTotal(number: string, refundedFen: number): void {
  const order = getOrder(number);
  run('UPDATE orders SET refunded_fen = ? WHERE id = ?', refundedFen, order.id);
  if (refundedFen < order.paidFen) return;
  run("UPDATE orders SET status = 'refunded' WHERE id = ?", order.id);
  takeOffQueue(order.id, 'withdrawn');
}

export function recordBankTransfer(number: string, reference: string): Order {
  return transaction(() => {
    const order = getOrder(number);
    if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');
    run('UPDATE orders SET bank_reference = ? WHERE id = ?', reference, order.id);
    fulfilOrder(order.id, order.totalFen);
    return getOrder(number);
  });
}

export function dispatchOrder(number: string): Order {
  return transaction(() => {
    const order = getOrder(number);
    if (takeOffQueue(order.id, 'dispatched') === 0)
      throw new HttpError(409, 'No parcel is waiting to leave.');
    run("UPDATE orders SET status = 'shipped' WHERE id = ?", order.id);
    return getOrder(number);
  });
}

export function queueReplacement(number: string): Order {
  const order = getOrder(number);
  if (order.status !== 'shipped') throw new HttpError(409, 'Only a shipped order can be sent again.');
  queueShipment(order.id);
  return getOrder(number);
}

export function withdrawReplacement(number: string): Order {
  const order = getOrder(number);
  if (order.status !== 'shipped' || takeOffQueue(order.id, 'withdrawn') === 0) {
    throw new HttpError(409, 'No replacement is waiting to leave.');
  }
  return getOrder(number);
}
