// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callAlipay } from '../alipay/call.ts';
import { HttpError } from '../http-error.ts';
import { cancelOrder } from '../orders/lifecycle.ts';
import type { Order } from '../orders/order.ts';
import { type Attempt, findAttempt } from './attempts.ts';
import { recordClosed } from './settle.ts';
import { type AttemptState, syncAttempt } from './sync.ts';

/** Closes the attempt's trade if it is waiting for the buyer, and says where that leaves it. */
export async function closeAttempt(attempt: Attempt): Promise<AttemptState> {
  const state = await syncAttempt(attempt);
  if (state !== 'waiting') return state;

  const reply = await callAlipay('alipay.trade.close', { out_trade_no: attempt.outTradeNo });
  // The buyer may have paid just now, or the trade was closed and the reply lost.
  if (reply.kind !== 'ok') return syncAttempt(attempt);
  recordClosed(attempt.id);
  return 'closed';
}

/**
 * Cancels the order once its trade is out of the way. If that turns out to be paid, so is the order, and
 * cancelling it is refused. An unseen trade cannot be closed: its attempt stays open for the jobs to watch.
 */
export async function closeOrder(orderNumber: string): Promise<Order> {
  const attempt = findAttempt(orderNumber, 'open');
  const state = attempt && (await closeAttempt(attempt));
  if (state === 'waiting' || state === 'unknown') {
    throw new HttpError(503, 'We could not close the payment with Alipay. Please try again shortly.');
  }
  return cancelOrder(orderNumber);
}
