import { randomUUID } from 'node:crypto';
import { HTTPException } from 'hono/http-exception';
import type Stripe from 'stripe';
import { setting, stripe } from './settings.js';
import { type Order, orders, save } from './store.js';

const IS_LIVE = setting('STRIPE_SECRET_KEY').includes('_live_');

/** Returns the secret with which the browser confirms the payment. */
export async function startPayment(order: Order): Promise<string | null> {
  const earlier = await syncPayment(order);
  requireOpen(order);
  if (earlier && earlier.status !== 'canceled') return earlier.client_secret;

  const intent = await stripe.paymentIntents.create(
    { amount: order.amountCents, currency: 'usd', metadata: { orderId: order.id } },
    { idempotencyKey: `pay-${order.id}-${earlier?.id ?? 'first'}` },
  );
  requireOpen(order);
  order.paymentIntentId = intent.id;
  save();
  return intent.client_secret;
}

/** Asks Stripe about an open order, in case its webhook is late or lost. */
export async function syncPayment(order: Order): Promise<Stripe.PaymentIntent | undefined> {
  if (order.status !== 'open' || !order.paymentIntentId) return undefined;
  const intent = await stripe.paymentIntents.retrieve(order.paymentIntentId);
  issueCardIfPaid(intent);
  return intent;
}

export async function receiveWebhook(request: Request): Promise<void> {
  const event = (await request.json()) as Stripe.Event;
  if (event.livemode !== IS_LIVE || event.account) return;
  if (event.type === 'payment_intent.succeeded') issueCardIfPaid(event.data.object);
}

export async function cancelOrder(order: Order): Promise<void> {
  await syncPayment(order);
  requireOpen(order);
  order.status = 'cancelled';
  save();
}

function issueCardIfPaid(intent: Stripe.PaymentIntent): void {
  const order = orders.find(({ paymentIntentId }) => paymentIntentId === intent.id);
  if (order?.status !== 'open' || intent.status !== 'succeeded') return;
  if (intent.amount_received !== order.amountCents || intent.currency !== 'usd') return;
  order.status = 'paid';
  order.cards.push(randomUUID());
  save();
}

function requireOpen(order: Order): void {
  if (order.status !== 'open') throw new HTTPException(409, { message: `The order is ${order.status}.` });
}
