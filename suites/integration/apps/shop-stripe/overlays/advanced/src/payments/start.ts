// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now } from '../clock.ts';
import { transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { getOrder } from '../orders/order.ts';
import { isChargeable } from '../stripe/amounts.ts';
import { requireStripe } from '../stripe/client.ts';
import { type Attempt, createAttempt, findLiveAttempt } from './attempts.ts';
import { ensureSession } from './sessions.ts';
import { syncOrder } from './sync.ts';

/** The address of the order's Checkout page. */
export async function startPayment(orderNumber: string): Promise<string> {
  requireStripe();
  // An earlier try may have been paid or closed since. If Stripe cannot say, it stays open and is used again.
  await syncOrder(orderNumber);

  const attempt = transaction(() => attemptToPay(orderNumber));
  const { url } = await ensureSession(attempt);
  if (!url) throw new HttpError(503, 'We could not start the payment. Please try again shortly.');
  return url;
}

// Nothing is awaited in here, so two clicks cannot both create an attempt.
function attemptToPay(orderNumber: string): Attempt {
  const order = getOrder(orderNumber);
  if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order is not awaiting payment.');
  if (order.expiresAt <= now()) throw new HttpError(409, 'This order has expired.');
  if (!isChargeable(order.totalFen)) throw new HttpError(409, 'Stripe cannot charge a fraction of a yen.');
  const live = findLiveAttempt(orderNumber);
  if (live?.status === 'processing') throw new HttpError(409, 'Your payment is already on its way.');
  return live ?? createAttempt(order);
}
