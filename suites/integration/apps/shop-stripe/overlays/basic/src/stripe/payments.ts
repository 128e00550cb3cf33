// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { now } from '../clock.ts';
import { config } from '../config.ts';
import { first, run, transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder, type Order } from '../orders/order.ts';
import { queueShipment } from '../orders/shipments.ts';
import { currency, isChargeable, toStripeAmount } from './amounts.ts';
import { requireStripe } from './client.ts';

/** The address of a Checkout page for the order. */
export async function startPayment(order: Order): Promise<string | null> {
  if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');
  if (order.expiresAt <= now()) throw new HttpError(409, 'This order has expired.');
  if (!isChargeable(order.totalFen)) throw new HttpError(409, 'Stripe cannot charge a fraction of a yen.');

  const orderUrl = `${config.baseUrl}/orders/${order.number}`;
  // One line for the whole order, because a coupon's discount does not divide evenly among the items.
  const price = {
    currency,
    unit_amount: toStripeAmount(order.totalFen),
    product_data: { name: `Cloud Ridge Tea order ${order.number}` },
  };
  const session = await requireStripe().sdk.checkout.sessions.create({
    mode: 'payment',
    line_items: [{ price_data: price, quantity: 1 }],
    client_reference_id: order.number,
    success_url: orderUrl,
    cancel_url: orderUrl,
  });
  run('INSERT INTO checkout_sessions (id, order_number) VALUES (?, ?)', session.id, order.number);
  return session.url;
}

export function receiveEvent(event: Stripe.Event): void {
  if (
    event.type === 'checkout.session.completed' ||
    event.type === 'checkout.session.async_payment_succeeded'
  ) {
    transaction(() => settle(event.data.object));
  }
}

function findOrderOfSession(session: Stripe.Checkout.Session): Order | undefined {
  const sql = 'SELECT order_number AS number FROM checkout_sessions WHERE id = ?';
  const row = first<{ number: string }>(sql, session.id);
  return row && getOrder(row.number);
}

function settle(session: Stripe.Checkout.Session): void {
  // With a bank debit, the session is complete days before its money arrives.
  if (session.payment_status !== 'paid') return;
  const order = findOrderOfSession(session);
  if (!order) return;

  const isOpen = order.status === 'awaiting_payment';
  const isWholeTotal =
    session.currency === currency && session.amount_total === toStripeAmount(order.totalFen);
  if (!isOpen || !isWholeTotal) {
    console.warn(`Session ${session.id} did not buy ${order.number} now. Unless it did before, refund it.`);
    return;
  }
  markPaid(order.id, order.totalFen);
  queueShipment(order.id);
}
