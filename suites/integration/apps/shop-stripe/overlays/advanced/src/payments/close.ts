// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HttpError } from '../http-error.ts';
import { cancelOrder } from '../orders/lifecycle.ts';
import type { Order } from '../orders/order.ts';
import { callStripe } from '../stripe/call.ts';
import { type Attempt, findLiveAttempt, getAttempt } from './attempts.ts';
import { type SessionState, settle } from './settle.ts';
import { syncAttempt } from './sync.ts';

/** Expires the attempt's session if it is waiting for the buyer, and says where that leaves it. */
export async function closeAttempt(attempt: Attempt): Promise<SessionState> {
  const state = await syncAttempt(attempt);
  const { sessionId } = getAttempt(attempt.id);
  if (state !== 'waiting' || !sessionId) return state;

  const reply = await callStripe((sdk) => sdk.checkout.sessions.expire(sessionId));
  // The buyer may have paid just now, or the session was expired and the reply lost.
  if (reply.kind !== 'ok') return syncAttempt(getAttempt(attempt.id));
  return settle(attempt, reply.value);
}

/** Cancels the order once its session is out of the way. If that turns out to be paid, cancelling is refused. */
export async function closeOrder(orderNumber: string): Promise<Order> {
  const attempt = findLiveAttempt(orderNumber);
  const state = attempt && (await closeAttempt(attempt));
  if (state === 'processing') throw new HttpError(409, 'Your payment is already on its way.');
  if (state === 'waiting' || state === 'unknown') {
    throw new HttpError(503, 'We could not close the payment with Stripe. Please try again shortly.');
  }
  return cancelOrder(orderNumber);
}
