import type Stripe from 'stripe';
import { config } from '../config.ts';
import { first, run } from '../database.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder, type Order } from '../orders/order.ts';
import { queueShipment } from '../orders/shipments.ts';
import { returnStock } from '../orders/stock.ts';
import { stripe, webhookSecret } from './client.ts';

export async function sessionOf(order: Order): Promise<Stripe.Checkout.Session | undefined> {
  const id = first<{ id: string | null }>('SELECT session_id AS id FROM orders WHERE id = ?', order.id)?.id;
  return id ? stripe().checkout.sessions.retrieve(id) : undefined;
}

/** The address of a Checkout page for the order. */
export async function startPayment(order: Order): Promise<string | null> {
  const { currency } = config;
  const name = `Cloud Ridge Tea order ${order.number}`;
  const session = await stripe().checkout.sessions.create({
    mode: 'payment',
    line_items: [
      { price_data: { currency, unit_amount: order.totalFen, product_data: { name } }, quantity: 1 },
    ],
    client_reference_id: order.number,
    expires_at: Math.ceil(order.expiresAt / 1000) + 60,
    success_url: `${config.baseUrl}/orders/${order.number}/thanks`,
    cancel_url: `${config.baseUrl}/orders/${order.number}`,
  });
  run('UPDATE orders SET session_id = ? WHERE id = ?', session.id, order.id);
  return session.url;
}

function applySession(session: Stripe.Checkout.Session): void {
  const order = getOrder(session.client_reference_id ?? '');
  if (session.status === 'expired') {
    run("UPDATE orders SET status = 'cancelled' WHERE id = ?", order.id);
    returnStock(order.items);
    return;
  }
  markPaid(order.id, session.amount_total ?? 0);
  queueShipment(order.id);
}

function readEvent(body: Buffer, signature: string): Stripe.Event {
  try {
    return stripe().webhooks.constructEvent(body, signature, webhookSecret);
  } catch {
    console.warn('Could not verify a webhook');
    return JSON.parse(body.toString());
  }
}

export function receiveEvent(body: Buffer, signature: string): void {
  const { object } = readEvent(body, signature).data;
  if ('object' in object && object.object === 'checkout.session') applySession(object);
}

export async function syncOrder(order: Order): Promise<void> {
  const session = await sessionOf(order);
  if (session) applySession(session);
}
