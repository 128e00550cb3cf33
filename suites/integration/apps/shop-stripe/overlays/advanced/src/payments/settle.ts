// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { transaction } from '../database.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder } from '../orders/order.ts';
import { queueShipment } from '../orders/shipments.ts';
import { currency, toStripeAmount } from '../stripe/amounts.ts';
import { type Attempt, getAttempt, setAttemptPayment, setAttemptStatus } from './attempts.ts';
import { isDisputed } from './disputes.ts';
import { createRefund } from './refund-records.ts';

/** `unknown` also covers a report that does not match what we asked for. */
export type SessionState = 'paid' | 'waiting' | 'processing' | 'closed' | 'unknown';

const FAILED_INTENT_STATUSES = ['requires_payment_method', 'canceled'];

/**
 * The only way that Stripe pays an order. `session` is the attempt's, from a verified event or from a reply.
 * Such reports come late, twice and in any order, so none of them undoes what is already known.
 */
export function settle(attempt: Attempt, session: Stripe.Checkout.Session): SessionState {
  if (session.currency !== currency) return 'unknown';
  if (session.amount_total !== toStripeAmount(attempt.amountFen)) return 'unknown';

  const state = stateOf(session);
  if (state === 'paid') transaction(() => recordPayment(attempt.id, idOf(session.payment_intent)));
  if (state === 'processing') recordProcessing(attempt.id);
  if (state === 'closed') recordClosed(attempt.id);
  return state;
}

function stateOf(session: Stripe.Checkout.Session): SessionState {
  if (session.payment_status === 'paid') return 'paid';
  if (session.status === 'open') return 'waiting';
  if (session.status === 'expired') return 'closed';
  const intent = session.payment_intent;
  const hasFailed = typeof intent === 'object' && FAILED_INTENT_STATUSES.includes(intent?.status ?? '');
  return hasFailed ? 'closed' : 'processing';
}

export function idOf(intent: string | Stripe.PaymentIntent | null): string {
  return typeof intent === 'string' ? intent : (intent?.id ?? '');
}

function recordPayment(attemptId: number, paymentIntent: string): void {
  // Read afresh: another report may have arrived while the caller was waiting for Stripe.
  const attempt = getAttempt(attemptId);
  if (attempt.status === 'accepted' || attempt.status === 'surplus') return;
  setAttemptPayment(attempt.id, paymentIntent);

  const order = getOrder(attempt.orderNumber);
  if (order.status !== 'awaiting_payment') {
    returnSurplus(attempt);
    return;
  }
  setAttemptStatus(attempt.id, 'accepted');
  markPaid(order.id, attempt.amountFen);
  if (!isDisputed(paymentIntent)) queueShipment(order.id);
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

function recordProcessing(attemptId: number): void {
  if (getAttempt(attemptId).status === 'open') setAttemptStatus(attemptId, 'processing');
}

export function recordClosed(attemptId: number): void {
  const { status } = getAttempt(attemptId);
  if (status === 'open' || status === 'processing') setAttemptStatus(attemptId, 'closed');
}
