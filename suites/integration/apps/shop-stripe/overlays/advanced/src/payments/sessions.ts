// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { config } from '../config.ts';
import { currency, toStripeAmount } from '../stripe/amounts.ts';
import { callStripe } from '../stripe/call.ts';
import { type Attempt, getAttempt, setAttemptSession } from './attempts.ts';
import { recordClosed } from './settle.ts';

/** Asks Stripe for the attempt's session. After a lost answer, asking again finds the same one. */
export async function ensureSession(attempt: Attempt): Promise<Attempt> {
  if (attempt.sessionId) return attempt;
  const options = { idempotencyKey: attempt.idempotencyKey };
  const reply = await callStripe((sdk) => sdk.checkout.sessions.create(sessionParams(attempt), options));
  if (reply.kind === 'ok') setAttemptSession(attempt.id, reply.value.id, reply.value.url);
  if (reply.kind === 'refused') {
    console.warn(`Stripe refused a session for ${attempt.orderNumber}: ${reply.reason}`);
    recordClosed(attempt.id);
  }
  return getAttempt(attempt.id);
}

/**
 * Nothing here may change between two tries with one key. There is no `expires_at`, because Stripe's shortest is
 * longer than what is left of an order's life. The jobs expire the session instead.
 */
function sessionParams({ orderNumber, amountFen }: Attempt): Stripe.Checkout.SessionCreateParams {
  const orderUrl = `${config.baseUrl}/orders/${orderNumber}`;
  // One line for the whole order, because a coupon's discount does not divide evenly among the items.
  const price = {
    currency,
    unit_amount: toStripeAmount(amountFen),
    product_data: { name: `Cloud Ridge Tea order ${orderNumber}` },
  };
  return {
    mode: 'payment',
    line_items: [{ price_data: price, quantity: 1 }],
    client_reference_id: orderNumber,
    success_url: `${orderUrl}/thanks`,
    cancel_url: orderUrl,
  };
}
