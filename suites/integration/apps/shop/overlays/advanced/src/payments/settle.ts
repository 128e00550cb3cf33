// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Fields } from '../alipay/call.ts';
import { parseYuan } from '../alipay/formats.ts';
import { transaction } from '../database.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder } from '../orders/order.ts';
import { queueShipment } from '../orders/shipments.ts';
import { type Attempt, getAttempt, setAttemptStatus } from './attempts.ts';
import { createRefund } from './refund-records.ts';

/** `unknown` also covers a report that does not match what we asked for. */
export type TradeState = 'paid' | 'waiting' | 'closed' | 'unknown';

const PAID_STATUSES = ['TRADE_SUCCESS', 'TRADE_FINISHED'];

/**
 * The only way that Alipay pays an order. `trade` is a verified notification or query reply about the
 * attempt. Such reports come late, twice and in any order, so none of them undoes a payment.
 */
export function settle(attempt: Attempt, trade: Fields): TradeState {
  // total_amount, because receipt_amount leaves out what Alipay's own coupons paid.
  if (parseYuan(trade.total_amount) !== attempt.amountFen) return 'unknown';

  if (PAID_STATUSES.includes(trade.trade_status ?? '')) {
    transaction(() => recordPayment(attempt.id));
    return 'paid';
  }
  if (trade.trade_status === 'TRADE_CLOSED') return 'closed';
  return trade.trade_status === 'WAIT_BUYER_PAY' ? 'waiting' : 'unknown';
}

function recordPayment(attemptId: number): void {
  // Read afresh: another report may have arrived while the caller was waiting for Alipay.
  const attempt = getAttempt(attemptId);
  if (attempt.status === 'accepted' || attempt.status === 'surplus') return;

  const order = getOrder(attempt.orderNumber);
  if (order.status !== 'awaiting_payment') {
    returnSurplus(attempt);
    return;
  }
  setAttemptStatus(attempt.id, 'accepted');
  markPaid(order.id, attempt.amountFen);
  queueShipment(order.id);
}

// The order was cancelled, or paid some other way. The jobs send the refund.
function returnSurplus(attempt: Attempt): void {
  setAttemptStatus(attempt.id, 'surplus');
  createRefund({
    attemptId: attempt.id,
    kind: 'surplus',
    requestId: null,
    amountFen: attempt.amountFen,
    reason: 'The order was no longer awaiting payment',
  });
}

export function recordClosed(attemptId: number): void {
  // A paid trade also reads as closed once it is fully refunded, and a slow reply may be out of date.
  if (getAttempt(attemptId).status !== 'open') return;
  setAttemptStatus(attemptId, 'closed');
}
