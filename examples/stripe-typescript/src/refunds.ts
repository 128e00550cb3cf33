import { HTTPException } from 'hono/http-exception';
import Stripe from 'stripe';
import { stripe } from './settings.js';
import { type Order, type Refund, save } from './store.js';

export function refundTotal(order: Order, status: Refund['status']): number {
  const refunds = order.refunds.filter((refund) => refund.status === status);
  return refunds.reduce((sum, { amountCents }) => sum + amountCents, 0);
}

export async function requestRefund(order: Order, requestId: string, amountCents: number): Promise<Refund> {
  const known = order.refunds.find((refund) => refund.requestId === requestId);
  if (known && known.amountCents !== amountCents) {
    throw new HTTPException(409, { message: 'That request id was used for another amount.' });
  }
  const refund = known ?? addRefund(order, requestId, amountCents);
  await finishRefund(order, refund);
  return refund;
}

/** Saved before Stripe is asked, so that the amount is reserved and a crash forgets nothing. */
function addRefund(order: Order, requestId: string, amountCents: number): Refund {
  const leftCents = order.amountCents - refundTotal(order, 'succeeded') - refundTotal(order, 'pending');
  if (order.status !== 'paid' || amountCents > leftCents) {
    throw new HTTPException(409, { message: 'There is not that much to refund.' });
  }
  const refund: Refund = { requestId, amountCents, status: 'pending' };
  order.refunds.push(refund);
  save();
  return refund;
}

/** Any error but a refusal leaves the refund pending, for the reconciling job. */
export async function finishRefund(order: Order, refund: Refund): Promise<void> {
  if (refund.status !== 'pending') return;
  try {
    book(order, refund, await sendRefund(order, refund));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    refund.status = 'failed';
  }
  save();
}

function sendRefund(order: Order, refund: Refund): Promise<Stripe.Refund> {
  if (refund.stripeId) return stripe.refunds.retrieve(refund.stripeId);
  return stripe.refunds.create({ payment_intent: order.paymentIntentId, amount: refund.amountCents });
}

function book(order: Order, refund: Refund, answer: Stripe.Refund): void {
  if (answer.payment_intent !== order.paymentIntentId || answer.amount !== refund.amountCents) return;
  refund.stripeId = answer.id;
  if (answer.status === 'succeeded' || answer.status === 'failed') refund.status = answer.status;
  if (refundTotal(order, 'succeeded') < order.amountCents) return;
  order.status = 'refunded';
  order.cards = [];
}

function isRefusal(error: unknown): boolean {
  return error instanceof Stripe.errors.StripeError && [400, 402].includes(error.statusCode ?? 0);
}
